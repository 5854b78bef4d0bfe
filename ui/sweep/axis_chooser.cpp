#include "ui/sweep/axis_chooser.h"

#include "queue/profile.h"
#include "ui/common/controls.h"
#include "ui/models/fan_out_targets.h"
#include "ui/models/text.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLineEdit>

namespace enqlab {
namespace {

/// About sixteen values, from 1 to `most`.
QString valuesUpTo(std::int64_t most) {
    const std::int64_t step = std::max<std::int64_t>(1, most / 16);
    return step == 1 ? QStringLiteral("1..%1").arg(most) : QStringLiteral("%1..%2:%1").arg(step).arg(most);
}

} // namespace

AxisChooser::AxisChooser(const QString &name, bool optional)
    : m_optional(optional), m_setting(narrowComboBox(name, 7)),
      m_values(named(new QLineEdit, tr("%1: values").arg(name))) {
    QStringList profiles;
    for (const Profile &profile : availableProfiles())
        profiles << toQt(profile.name);
    m_profileNames = profiles.join(u',');
    m_values->setToolTip(tr("Values and ranges with commas between: 1..8, 0..100:10, 1..64:x2. Queue sizes double."));

    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addWidget(quietLabel(name));
    layout->addWidget(m_setting);
    layout->addWidget(m_values, 1);
    connect(m_setting, &QComboBox::activated, this, [this] {
        m_values->clear();
        showUsualValues();
    });
}

void AxisChooser::setProgram(const Experiment &experiment, const Analysis &analysis) {
    using Setting = SweepAxis::Setting;
    const FanOutTargets targets = fanOutTargets(experiment, analysis);
    m_choices.clear();
    if (m_optional)
        m_choices.push_back({.label = tr("nothing")});
    if (!targets.choices.empty() && targets.choices[targets.current].target != FanOut::Target::GlobalSize)
        m_choices.push_back({tr("fan-out"), Setting::FanOut, valuesUpTo(targets.choices[targets.current].maximum)});
    m_choices.push_back({tr("queue size"), Setting::QueueSize, QStringLiteral("16K..2M")});
    m_choices.push_back({tr("profile"), Setting::Profile, m_profileNames});
    m_choices.push_back({tr("global size"), Setting::GlobalSize, QStringLiteral("1..4096:x2")});
    m_choices.push_back({tr("host queues"), Setting::HostQueues, QStringLiteral("1..128:x2")});
    for (const FanOut &target : targets.choices)
        if (target.target == FanOut::Target::Argument && &target != &targets.choices[targets.current])
            m_choices.push_back({tr("argument %1").arg(toQt(target.name)), Setting::Argument,
                                 valuesUpTo(std::max<std::int64_t>(8, *target.value)), target.name});
    QStringList labels;
    for (const Choice &choice : m_choices)
        labels << choice.label;
    setItems(m_setting, labels);
    showUsualValues();
}

void AxisChooser::showUsualValues() {
    const Choice &choice = m_choices.at(m_setting->currentIndex());
    m_values->setPlaceholderText(choice.usualValues);
    m_values->setEnabled(choice.setting.has_value());
}

std::optional<SweepAxis> AxisChooser::axis() const {
    const Choice &choice = m_choices.at(m_setting->currentIndex());
    if (!choice.setting)
        return std::nullopt;
    const QString values = m_values->text().trimmed();
    return sweepAxis(*choice.setting, (values.isEmpty() ? choice.usualValues : values).toStdString(), choice.argument);
}

} // namespace enqlab
