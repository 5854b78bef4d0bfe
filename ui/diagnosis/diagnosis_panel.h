#pragma once

#include "diagnosis/decoder.h"
#include "diagnosis/remedy.h"
#include "ui/models/run_controller.h"

#include <QWidget>

class QPlainTextEdit;
class QScrollArea;
class QVBoxLayout;

namespace enqlab {

class Card;

/// Why a run went as it did, and a box that decodes any code, name or log.
class DiagnosisPanel : public QWidget {
    Q_OBJECT
public:
    DiagnosisPanel();

    void showRun(const RunView &run);

    /// For what is known without a run.
    void showFindings(const std::vector<Finding> &findings);
    [[nodiscard]] const std::vector<Finding> &findings() const { return m_findings; }

    void focusDecoder();

signals:
    void placeChosen(const enqlab::SourcePlace &place);

    /// The panel may show an older run than the document's, so a remedy is worked out when it is chosen.
    void remedyChosen(const enqlab::Finding &finding);
    void caseChosen(const std::string &galleryName);

private:
    void addFindings(const std::vector<Finding> &findings, const RunView *run);
    [[nodiscard]] Card *cardFor(const Finding &finding, const RunView *run);
    [[nodiscard]] Card *cardFor(const ErrorMatch &match);
    void decode();

    std::vector<Finding> m_findings;
    QScrollArea *m_scroller;
    QVBoxLayout *m_decoded;
    QVBoxLayout *m_cards;
    QPlainTextEdit *m_decoder;
};

} // namespace enqlab
