#pragma once

#include "model/program.h"

#include <clang/Lex/PPCallbacks.h>
#include <clang/Lex/Preprocessor.h>

namespace enqlab {

/// Makes a slider's value win over the source's own #define, and lists the macros that a slider could set.
class MacroWatcher : public clang::PPCallbacks {
public:
    MacroWatcher(clang::Preprocessor &preprocessor, const LowerRequest &request)
        : m_preprocessor(preprocessor), m_request(request) {}

    void MacroDefined(const clang::Token &name, const clang::MacroDirective *directive) override;

    /// Call it once the whole source has been read.
    void describe(Analysis &analysis) const;

private:
    clang::Preprocessor &m_preprocessor;
    const LowerRequest &m_request;
    std::map<std::string, const clang::MacroInfo *> m_definitions;
};

} // namespace enqlab
