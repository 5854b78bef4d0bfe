#pragma once

#include "model/report.h"

#include <string_view>
#include <vector>

// What several readers ask of a report.
namespace enqlab {

/// Null if there is none.
[[nodiscard]] const KernelSignature *kernelNamed(const Analysis &analysis, std::string_view name);
[[nodiscard]] const Finding *firstError(const std::vector<Finding> &findings);

/// Of what the queue did: modelled, unless it was a real driver's.
[[nodiscard]] Origin queueOrigin(const Report &report);

} // namespace enqlab
