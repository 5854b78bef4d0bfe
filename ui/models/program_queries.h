#pragma once

#include "model/program.h"

namespace enqlab {

/// Null where the analysis has no kernel of that name.
[[nodiscard]] const KernelSignature *findKernel(const Analysis &analysis, const std::string &name);

[[nodiscard]] bool hasErrors(const Analysis &analysis);

/// The parameters of every kernel that the host launches, the root's first, each name once.
[[nodiscard]] std::vector<Parameter> hostParameters(const Experiment &experiment, const Analysis &analysis);

} // namespace enqlab
