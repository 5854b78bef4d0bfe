#pragma once

#include "model/program.h"

namespace enqlab {

/// The parameters of every kernel that the host launches, the root's first, each name once.
[[nodiscard]] std::vector<Parameter> hostParameters(const Experiment &experiment, const Analysis &analysis);

} // namespace enqlab
