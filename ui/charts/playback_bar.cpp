#include "ui/charts/playback_bar.h"

#include "ui/common/controls.h"
#include "ui/common/icons.h"
#include "ui/models/text.h"

#include <QHBoxLayout>
#include <QSlider>
#include <QToolButton>

namespace enqlab {
namespace {

constexpr int longestPlayMs = 10'000;
constexpr int slowestStepMs = 900;

QToolButton *playbackButton(const QString &name, const QString &text) {
    auto *button = named(new QToolButton, name);
    button->setText(text);
    button->setToolTip(name);
    button->setAutoRaise(true);
    return button;
}

} // namespace

PlaybackBar::PlaybackBar()
    : m_play(playbackButton(tr("Play or pause"), {})), m_slider(named(new QSlider(Qt::Horizontal), tr("Generation"))),
      m_position(quietLabel()), m_toRefusal(playbackButton(tr("Go to first refusal"), tr("First refusal"))),
      m_pin(playbackButton(tr("Pin this run"), tr("Pin"))) {
    QToolButton *back = playbackButton(tr("Previous generation"), QStringLiteral("‹"));
    QToolButton *forward = playbackButton(tr("Next generation"), QStringLiteral("›"));
    setFocusProxy(m_play);
    back->setAutoRepeat(true);
    forward->setAutoRepeat(true);
    m_play->setIcon(iconOf(Symbol::Play));
    m_pin->setCheckable(true);
    m_pin->setToolTip(tr("Keep this run's outline over the next ones"));
    m_slider->setToolTip(tr("Replay the run, generation by generation"));
    m_position->setAlignment(Qt::AlignCenter);

    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(6, 0, 6, 3);
    layout->setSpacing(2);
    for (QWidget *control :
         std::initializer_list<QWidget *>{m_play, back, m_slider, forward, m_position, m_toRefusal, m_pin})
        layout->addWidget(control);

    connect(m_play, &QToolButton::clicked, this, &PlaybackBar::togglePlaying);
    connect(back, &QToolButton::clicked, this, [this] { moveTo(m_slider->value() - 1); });
    connect(forward, &QToolButton::clicked, this, [this] { moveTo(m_slider->value() + 1); });
    connect(m_toRefusal, &QToolButton::clicked, this, [this] { moveTo(m_firstRefusal); });
    connect(m_pin, &QToolButton::toggled, this, &PlaybackBar::pinToggled);
    connect(m_slider, &QSlider::valueChanged, this, &PlaybackBar::followSlider);
    connect(m_slider, &QSlider::actionTriggered, &m_playing, &QVariantAnimation::stop);
    connect(&m_playing, &QVariantAnimation::valueChanged, this, [this](const QVariant &generation) {
        if (m_playing.state() == QVariantAnimation::Running)
            m_slider->setValue(generation.toInt());
    });
    connect(&m_playing, &QVariantAnimation::stateChanged, this, [this](QVariantAnimation::State state) {
        m_play->setIcon(iconOf(state == QVariantAnimation::Running ? Symbol::Pause : Symbol::Play));
    });
    setTrace(nullptr);
}

void PlaybackBar::setTrace(const Trace *trace) {
    m_playing.stop();
    const int generations = trace != nullptr ? static_cast<int>(trace->generations.size()) : 0;
    m_firstRefusal = 0;
    for (int index = 0; index < generations && m_firstRefusal == 0; ++index)
        if (trace->generations[index].refused > 0)
            m_firstRefusal = index + 1;
    m_toRefusal->setEnabled(m_firstRefusal > 0);
    setEnabled(generations > 0);
    m_position->setMinimumWidth(
        fontMetrics().horizontalAdvance(tr("%1 of %1").arg(countText(std::max(generations, 99)))));

    const bool wasAtEnd = m_slider->value() == m_slider->maximum();
    const QSignalBlocker quiet(m_slider);
    m_slider->setRange(1, generations + 1);
    m_slider->setValue(generations + 1);
    m_position->setText(tr("all"));
    if (!wasAtEnd)
        emit generationChanged(0);
}

void PlaybackBar::unpin() {
    m_pin->setChecked(false);
}

void PlaybackBar::togglePlaying() {
    if (m_playing.state() == QVariantAnimation::Running) {
        m_playing.stop();
        return;
    }
    const int end = m_slider->maximum();
    const int from = m_slider->value() == end ? 1 : m_slider->value();
    const double stepMs = std::min<double>(slowestStepMs, static_cast<double>(longestPlayMs) / end);
    m_slider->setValue(from);
    m_playing.setStartValue(from);
    m_playing.setEndValue(end);
    m_playing.setDuration(qRound(stepMs * (end - from)));
    m_playing.start();
}

void PlaybackBar::moveTo(int generation) {
    m_playing.stop();
    m_slider->setValue(generation);
}

void PlaybackBar::followSlider() {
    const bool atEnd = m_slider->value() == m_slider->maximum();
    m_position->setText(atEnd ? tr("all")
                              : tr("%1 of %2").arg(countText(m_slider->value()), countText(m_slider->maximum() - 1)));
    emit generationChanged(atEnd ? 0 : m_slider->value());
}

} // namespace enqlab
