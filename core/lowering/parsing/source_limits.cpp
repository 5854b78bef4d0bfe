#include "lowering/parsing/source_limits.h"

namespace enqlab {
namespace {

using namespace clang;

/// A few lines of macros can expand to more than any machine can parse.
constexpr std::size_t mostTokens = 2'000'000;

/// `a + b + …` is parsed in a loop, but its tree is as deep as it is long, and is walked by recursion.
constexpr std::size_t longestChain = 10'000;

/// Half of a usual stack.
constexpr std::uintptr_t mostStackBytes = 4 << 20;

} // namespace

bool SourceLimits::admits(const Token &token) {
    if (!m_isCut) {
        follow(token);
        const std::string broken = brokenLimit();
        if (broken.empty())
            return true;
        DiagnosticsEngine &diagnostics = m_preprocessor.getDiagnostics();
        diagnostics.Report(token.getLocation(), diagnostics.getCustomDiagID(DiagnosticsEngine::Fatal, "%0")) << broken;
        m_isCut = true;
    }
    Token end = token;
    end.setKind(tok::eof);
    m_preprocessor.EnterToken(end, true);
    return false;
}

void SourceLimits::follow(const Token &token) {
    ++m_tokens;
    Chain &chain = m_chains.back();
    ++chain.tokens;
    if (token.isOneOf(tok::semi, tok::l_brace) || (token.is(tok::comma) && chain.isInBraces))
        chain.tokens = 0;
    if (token.isOneOf(tok::l_paren, tok::l_square, tok::l_brace))
        m_chains.push_back({.isInBraces = token.is(tok::l_brace)});
    else if (token.isOneOf(tok::r_paren, tok::r_square, tok::r_brace) && m_chains.size() > 1)
        m_chains.pop_back();
}

std::string SourceLimits::brokenLimit() const {
    if (m_tokens > mostTokens)
        return "with its macros expanded, the source is longer than the limit of " + std::to_string(mostTokens) +
               " tokens";
    if (m_chains.back().tokens > longestChain)
        return "this statement is longer than the limit of " + std::to_string(longestChain) + " tokens";
    if (m_stackStart - reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) > mostStackBytes)
        return "this is nested too deeply for the limit of " + std::to_string(mostStackBytes >> 20) +
               " MiB on the parser's stack";
    return {};
}

} // namespace enqlab
