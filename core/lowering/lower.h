#pragma once

#include "model/program.h"

namespace enqlab {

/// Parses the source with Clang, analyses it, and writes the program for the requested engine.
[[nodiscard]] LowerResult lower(const LowerRequest &request);

} // namespace enqlab
