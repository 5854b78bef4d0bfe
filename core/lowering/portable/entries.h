#pragma once

#include "lowering/portable/translation.h"

namespace enqlab {

/// Writes the kernels that an engine dispatches, and describes them in `program`. Call it after the routines.
[[nodiscard]] std::string writeEntries(Translation &translation, PortableProgram &program);

} // namespace enqlab
