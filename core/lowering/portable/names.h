#pragma once

#include <clang/AST/Decl.h>

#include <map>

namespace enqlab {

/// The user's `x` becomes `u_x`, and another `x` becomes `u2_x`. So no name meets ours, which start with `enq`, or a
/// driver's macro, and a declaration can move to any scope.
class Names {
public:
    [[nodiscard]] const std::string &of(const clang::NamedDecl *declaration);
    [[nodiscard]] static std::string ofField(const clang::FieldDecl *field);

    /// A fresh name of our own.
    [[nodiscard]] std::string make(llvm::StringRef stem);

private:
    std::map<const clang::Decl *, std::string> m_names;
    std::map<std::string, unsigned> m_uses;
    unsigned m_made = 0;
};

} // namespace enqlab
