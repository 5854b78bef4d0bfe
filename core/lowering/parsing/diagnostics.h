#pragma once

#include "lowering/parsing/leniency.h"

namespace enqlab {

/// Turns Clang's diagnostics into findings and a log.
class DiagnosticCollector : public clang::DiagnosticConsumer {
public:
    DiagnosticCollector(const LowerRequest &request, const SourceFiles &files, Leniency &leniency, Analysis &analysis)
        : m_request(request), m_files(files), m_leniency(leniency), m_analysis(analysis) {}

    void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic &diagnostic) override;

private:
    [[nodiscard]] bool redefinesOverride(const clang::Diagnostic &diagnostic) const;
    void log(const SourcePlace &place, llvm::StringRef level, const std::string &message);

    const LowerRequest &m_request;
    const SourceFiles &m_files;
    Leniency &m_leniency;
    Analysis &m_analysis;
    bool m_notesWanted = false;
};

} // namespace enqlab
