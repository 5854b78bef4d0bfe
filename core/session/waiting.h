#pragma once

#include "session/session.h"

namespace enqlab {

/// Runs an experiment and returns its report, for programs with no window. Events are handled meanwhile, so a timer
/// can call Session::stop(). Throws InputError if the settings are rejected.
[[nodiscard]] ReportPointer runAndWait(Session &session, const Experiment &experiment);

} // namespace enqlab
