#pragma once

#include "ui/models/run_controller.h"

#include <QTabWidget>

class QPlainTextEdit;

namespace enqlab {

class BuffersPanel;
class DiagnosisPanel;
class HostCallsPanel;
class LaunchesPanel;
class SweepPanel;

/// The tabs under the editor, tied to the runs. Only the one in view is filled, so that a dragged slider stays smooth.
class ResultsArea : public QTabWidget {
    Q_OBJECT
public:
    ResultsArea(Document &document, RunController &runs);

    void setGeneration(std::uint32_t generation);
    void openDecoder();

signals:
    void placeChosen(const enqlab::SourcePlace &place);
    void siteSelected(const enqlab::SourcePlace &place);
    void caseChosen(const std::string &galleryName);

private:
    void connectRuns();
    void showRun(const RunView &run);
    void showWithoutRun(const std::vector<Finding> &findings);
    void fillCurrentTab();
    void titleTabs();
    void applyRemedy(const Finding &finding);

    Document &m_document;
    RunController &m_runs;
    RunView m_shown;
    std::vector<Finding> m_deviceFindings;
    DiagnosisPanel *m_diagnosis;
    LaunchesPanel *m_launches;
    BuffersPanel *m_buffers;
    SweepPanel *m_sweep;
    HostCallsPanel *m_hostCalls;
    QPlainTextEdit *m_log;
    QPlainTextEdit *m_output;
};

} // namespace enqlab
