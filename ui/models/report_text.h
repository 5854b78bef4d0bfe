#pragma once

#include "model/report.h"

#include <QStringList>

namespace enqlab {

[[nodiscard]] QString outcomeText(Outcome outcome);

/// In the order of EngineKind.
[[nodiscard]] QStringList engineNames();
[[nodiscard]] QStringList deviceNames(const std::vector<Device> &devices);

/// "-5 CL_OUT_OF_RESOURCES"
[[nodiscard]] QString codeText(const Report &report, const FailedCall &call);

/// "clFinish returned -5 CL_OUT_OF_RESOURCES"
[[nodiscard]] QString failedCallText(const Report &report, const FailedCall &failed);

/// Enqueues, generations and the queue's peak; empty where the run counted none.
[[nodiscard]] QString totalsText(const Report &report);

} // namespace enqlab
