#pragma once

#include "model/report.h"

#include <string>
#include <string_view>

namespace enqlab {

/// Converts the array's numbers to the buffer's own type. Throws InputError where one does not fit.
[[nodiscard]] Bytes cellsFromNpy(std::string_view file, const ValueType &element);

/// Scalars and vectors give a plain array, and structs a structured one with flat fields.
[[nodiscard]] std::string cellsToNpy(const BufferContents &buffer);

} // namespace enqlab
