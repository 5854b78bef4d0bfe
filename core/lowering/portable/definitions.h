#pragma once

#include "lowering/portable/translation.h"

namespace enqlab {

/// The user's functions and blocks, after the variables that stay `constant`.
[[nodiscard]] std::string writeRoutines(Translation &translation);

/// Statements that fill a zeroed variables' buffer. Call it after all else, which may add strings to the buffer.
[[nodiscard]] std::string writeInitialisation(Translation &translation);

} // namespace enqlab
