#pragma once

#include "lowering/portable/expression_writer.h"

namespace enqlab {

[[nodiscard]] std::string writeBuiltinCall(ExpressionWriter &writer, const BuiltinCall &builtin);

// Each of these families has a file of its own.
[[nodiscard]] std::string writeAtomicCall(ExpressionWriter &writer, const BuiltinCall &builtin);
[[nodiscard]] std::string writeEnqueueCall(ExpressionWriter &writer, const BuiltinCall &builtin);
[[nodiscard]] std::string writeImageCall(ExpressionWriter &writer, const BuiltinCall &builtin);
[[nodiscard]] std::string writePrintfCall(ExpressionWriter &writer, const BuiltinCall &builtin);

} // namespace enqlab
