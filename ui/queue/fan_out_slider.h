#pragma once

#include "ui/models/fan_out_targets.h"

#include <QWidget>

class QComboBox;
class QSlider;
class QSpinBox;

namespace enqlab {

/// A slider for one integer of the program: an argument, a macro or the root's global size.
class FanOutSlider : public QWidget {
    Q_OBJECT
public:
    FanOutSlider();

    void setTargets(const FanOutTargets &targets);

signals:
    void valueEdited(const enqlab::FanOut &fanOut);
    void targetChosen(const enqlab::FanOut &fanOut);

private:
    void editValue(int value);

    FanOutTargets m_targets;
    QComboBox *m_target;
    QSlider *m_slider;
    QSpinBox *m_value;
};

} // namespace enqlab
