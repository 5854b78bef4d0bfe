#pragma once

#include "lowering/portable/translation.h"

namespace enqlab {

/// The expression's value as a literal of its type, if it is a number that Clang can work out.
[[nodiscard]] std::optional<std::string> foldedNumber(Translation &translation, const clang::Expr *expression);

} // namespace enqlab
