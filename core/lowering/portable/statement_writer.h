#pragma once

#include "lowering/portable/expression_writer.h"

namespace enqlab {

/// Whole lines, each marked with its place in the user's text.
[[nodiscard]] std::string writeStatement(ExpressionWriter &expressions, const clang::Stmt *statement, unsigned depth);

/// Without marks, since it may end up in a macro's argument.
[[nodiscard]] std::string writeInlineStatement(ExpressionWriter &expressions, const clang::Stmt *statement);

} // namespace enqlab
