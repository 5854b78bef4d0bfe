#pragma once

#include "ui/models/run_controller.h"

#include <QStatusBar>
#include <QTimer>

class QLabel;
class QProgressBar;

namespace enqlab {

/// The outcome, the totals and the time of the last run, or what the next one is doing.
class StatusLine : public QStatusBar {
    Q_OBJECT
public:
    StatusLine(Document &document, RunController &runs);

private:
    void showRun(const RunView &run);
    void showState();
    void setOutcome(const QIcon &icon, const QString &text);
    void clearRun();

    RunController &m_runs;
    QTimer m_slowRun; ///< A run that ends before this is never announced, so that a drag does not flicker.
    QLabel *m_symbol;
    QLabel *m_outcome;
    QLabel *m_totals;
    QLabel *m_activity;
    QProgressBar *m_busy;
    QLabel *m_time;
};

} // namespace enqlab
