#pragma once

#include <clang/Lex/Preprocessor.h>

namespace enqlab {

/// Ends a source, with an error that names the limit, before it takes all of Clang's memory or stack.
class SourceLimits {
public:
    /// To be made where the parser's stack begins.
    explicit SourceLimits(clang::Preprocessor &preprocessor) : m_preprocessor(preprocessor) {}

    /// For each token that the parser reads. False once the source has been cut short.
    [[nodiscard]] bool admits(const clang::Token &token);

private:
    /// The tokens since a statement or an entry of a list began, without those in further brackets.
    struct Chain {
        std::size_t tokens = 0;
        bool isInBraces = true;
    };

    void follow(const clang::Token &token);
    [[nodiscard]] std::string brokenLimit() const;

    clang::Preprocessor &m_preprocessor;
    std::uintptr_t m_stackStart = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
    std::size_t m_tokens = 0;
    std::vector<Chain> m_chains{Chain()}; ///< One for each open bracket.
    bool m_isCut = false;
};

} // namespace enqlab
