#include "lowering/portable/literals.h"

namespace enqlab {
namespace {

using namespace clang;

std::string integerLiteral(const llvm::APSInt &number, const std::string &type) {
    const std::string digits = llvm::toString(number.abs(), 10, false);
    if (number.isNegative())
        return castText(type, concatenate("-", digits, "UL"));
    std::string plain = llvm::toString(number, 10, false);
    if (type == "int")
        return plain;
    if (type == "uint" || type == "long" || type == "ulong")
        return plain + (type == "uint" ? "U" : type == "long" ? "L" : "UL");
    return castText(type, plain + "UL");
}

std::string floatLiteral(const llvm::APFloat &number, const std::string &type) {
    const std::string sign = number.isNegative() ? "-" : "";
    if (!number.isFinite())
        return castText(type, sign + (number.isNaN() ? "NAN" : "INFINITY"));
    // These digits read back as the same number.
    llvm::SmallString<32> digits;
    llvm::abs(number).toString(digits);
    if (digits.find_first_of(".E") == llvm::StringRef::npos)
        digits += ".0";
    const std::string literal = concatenate(sign, digits, type == "double" ? "" : "f");
    return type == "half" || number.isNegative() ? castText(type, literal) : literal;
}

} // namespace

std::optional<std::string> foldedNumber(Translation &translation, const Expr *expression) {
    Expr::EvalResult result;
    if (!expression->getType()->isArithmeticType() || !expression->EvaluateAsRValue(result, translation.unit.context) ||
        result.HasSideEffects)
        return std::nullopt;
    const std::string type = translation.types.name(expression->getType());
    if (result.Val.isInt())
        return integerLiteral(result.Val.getInt(), type);
    if (result.Val.isFloat())
        return floatLiteral(result.Val.getFloat(), type);
    return std::nullopt;
}

} // namespace enqlab
