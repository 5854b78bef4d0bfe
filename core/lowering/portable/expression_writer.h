#pragma once

#include "lowering/portable/translation.h"

namespace enqlab {

[[nodiscard]] std::string inVariablesBuffer(const std::string &type, std::uint64_t offset);

/// Writes expressions of one routine, or of program-scope initialisers, in OpenCL C 1.2.
/// What it puts in place of an expression binds at least as tightly, so the user's parentheses are enough.
class ExpressionWriter {
public:
    ExpressionWriter(Translation &translation, const Routine *routine) : translation(translation), m_routine(routine) {}

    /// Reads an lvalue, since Clang leaves the arguments of some built-ins unconverted.
    [[nodiscard]] std::string value(const clang::Expr *expression);

    /// With its type spelled out, so that a driver chooses the overload that Clang chose.
    [[nodiscard]] std::string typedValue(const clang::Expr *expression);

    /// A value, a list in braces, or a string for an array.
    [[nodiscard]] std::string initialiser(const clang::Expr *expression);

    [[nodiscard]] std::string variable(const clang::VarDecl *declaration);
    [[nodiscard]] std::string typeOf(const clang::Expr *expression);

    /// These three take an array too. They are in pointer_expressions.cpp, with all else that knows of tags.
    [[nodiscard]] Space spaceOf(const clang::Expr *pointer) const;
    [[nodiscard]] std::string taggedPointer(const clang::Expr *pointer);

    /// Calls `write` once for each space that the pointers can be in, and chooses among the results at run time.
    [[nodiscard]] std::string inEachSpace(llvm::ArrayRef<const clang::Expr *> pointers,
                                          llvm::function_ref<std::string()> write);

    Translation &translation;

private:
    struct Substitute {
        std::string text;
        Space space;
    };

    [[nodiscard]] std::string write(const clang::Expr *expression);
    [[nodiscard]] std::string reference(const clang::DeclRefExpr &reference);
    [[nodiscard]] std::string conversion(const clang::CastExpr &cast);
    [[nodiscard]] std::string unary(const clang::UnaryOperator &operation);
    [[nodiscard]] std::string binary(const clang::BinaryOperator &operation);
    [[nodiscard]] std::string choice(const clang::AbstractConditionalOperator &choice);
    [[nodiscard]] std::string member(const clang::MemberExpr &member);
    [[nodiscard]] std::string components(const clang::ExtVectorElementExpr &components);
    [[nodiscard]] std::string call(const clang::CallExpr &call);
    [[nodiscard]] std::string blockValue(const clang::BlockExpr &literal);
    [[nodiscard]] std::string list(const clang::InitListExpr &list);
    [[nodiscard]] std::string string(const clang::StringLiteral &literal);
    [[nodiscard]] std::string reinterpretation(const clang::AsTypeExpr &expression);
    [[nodiscard]] std::string rareExpression(const clang::Expr *expression);
    [[nodiscard]] bool isCaptured(const clang::VarDecl *declaration) const;

    [[nodiscard]] SpaceSet spacesOf(const clang::Expr *pointer) const;
    [[nodiscard]] std::string access(const clang::Expr *lvalue, llvm::function_ref<std::string()> write);
    [[nodiscard]] std::string pointerConversion(const clang::CastExpr &cast);
    [[nodiscard]] std::string addressConversion(const clang::CastExpr &cast);

    const Routine *m_routine;
    unsigned m_openChoices = 0; ///< Among address spaces, round what is being written.
    std::map<const clang::Expr *, Substitute> m_substitutes;
};

} // namespace enqlab
