#include "ui/window/charts_area.h"

#include "ui/charts/charts_panel.h"
#include "ui/charts/playback_bar.h"

#include <QVBoxLayout>

namespace enqlab {

ChartsArea::ChartsArea(Document &document, RunController &runs)
    : m_charts(new ChartsPanel), m_playback(new PlaybackBar) {
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    setFocusProxy(m_playback);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_charts, 1);
    layout->addWidget(m_playback);

    connect(m_playback, &PlaybackBar::generationChanged, m_charts, &ChartsPanel::setGeneration);
    connect(m_playback, &PlaybackBar::generationChanged, this, &ChartsArea::generationChanged);
    connect(m_playback, &PlaybackBar::pinToggled, m_charts, &ChartsPanel::setPinned);
    connect(&document, &Document::changed, this, [this](ChangeCause cause) {
        if (cause != ChangeCause::Opened)
            return;
        m_playback->unpin();
        clear(tr("Building…"));
    });
    connect(&runs, &RunController::runAvailable, this, [this](const RunView &run) {
        m_charts->setReport(*run.report, run.experiment);
        m_playback->setTrace(run.finished ? &run.report->trace : nullptr);
    });
    connect(&runs, &RunController::runRejected, this, [this] { clear(tr("Nothing ran: see the diagnosis.")); });
    connect(&runs, &RunController::stateChanged, this, [this, &runs](RunState state) {
        if (state == RunState::NoDevice)
            clear(tr("There is no OpenCL device to run on. The diagnosis says what to install."));
        else if (state == RunState::NoSource)
            clear(tr("There is no kernel yet."));
        else if (state == RunState::AwaitingPrediction)
            clear(tr("Read the lesson below, and predict what will happen."));
        else if (!runs.lastRun().report && !isWorking(state) && state != RunState::Idle)
            clear(tr("Nothing has run yet."));
    });
}

void ChartsArea::clear(const QString &why) {
    m_playback->setTrace(nullptr);
    m_charts->clear(why);
}

} // namespace enqlab
