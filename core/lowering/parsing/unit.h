#pragma once

#include "lowering/parsing/source_files.h"

#include <clang/AST/ASTContext.h>
#include <clang/Lex/Token.h>

namespace clang {
class Preprocessor;
}

namespace enqlab {

/// One parsed source, and what has been found out about it so far.
struct Unit {
    const LowerRequest &request;
    clang::ASTContext &context;
    const SourceFiles &files;
    Analysis &analysis;
    clang::Preprocessor &preprocessor;
    llvm::ArrayRef<clang::Token> tokens; ///< All that the parser saw. Only the native engine has them kept.

    [[nodiscard]] SourcePlace place(clang::SourceLocation location) const {
        return files.place(context.getSourceManager(), location);
    }

    /// Adds the finding, unless it has been made already.
    void report(clang::SourceLocation location, Finding finding) {
        finding.place = place(location);
        if (!llvm::is_contained(analysis.findings, finding))
            analysis.findings.push_back(std::move(finding));
    }

    [[nodiscard]] bool hasErrors() const {
        return llvm::any_of(analysis.findings, [](const Finding &each) { return each.severity == Severity::Error; });
    }
};

} // namespace enqlab
