#pragma once

#include "model/trace.h"

#include <QVariantAnimation>
#include <QWidget>

class QLabel;
class QSlider;
class QToolButton;

namespace enqlab {

/// One cursor over a finished run's generations. At its end, it stands for the whole run.
class PlaybackBar : public QWidget {
    Q_OBJECT
public:
    PlaybackBar();

    /// Moves the cursor to the end. Null where there is no finished run.
    void setTrace(const Trace *trace);
    void unpin();

signals:
    /// 0 stands for the whole run.
    void generationChanged(std::uint32_t generation);
    void pinToggled(bool pinned);

private:
    void togglePlaying();
    void moveTo(int generation);
    void followSlider();

    QVariantAnimation m_playing;
    int m_firstRefusal = 0;
    QToolButton *m_play;
    QSlider *m_slider;
    QLabel *m_position;
    QToolButton *m_toRefusal;
    QToolButton *m_pin;
};

} // namespace enqlab
