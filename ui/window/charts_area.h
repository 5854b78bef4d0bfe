#pragma once

#include "ui/models/run_controller.h"

#include <QWidget>

namespace enqlab {

class ChartsPanel;
class PlaybackBar;

/// The charts over the playback bar, tied to the runs.
class ChartsArea : public QWidget {
    Q_OBJECT
public:
    ChartsArea(Document &document, RunController &runs);

    [[nodiscard]] ChartsPanel &charts() const { return *m_charts; }

signals:
    /// 0 stands for the whole run.
    void generationChanged(std::uint32_t generation);

private:
    void clear(const QString &why);

    ChartsPanel *m_charts;
    PlaybackBar *m_playback;
};

} // namespace enqlab
