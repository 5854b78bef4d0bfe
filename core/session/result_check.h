#pragma once

#include "model/report.h"

#include <optional>

namespace enqlab {

/// A finding if the buffer is not what the check expects. Expected numbers go field by field. Real ones agree to about
/// five digits, since they are typed in decimal and devices round differently.
[[nodiscard]] std::optional<Finding> verifyResult(const ResultCheck &check, const BufferContents &buffer);

} // namespace enqlab
