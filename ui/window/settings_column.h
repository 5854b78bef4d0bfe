#pragma once

#include "ui/models/queue_sizes.h"
#include "ui/models/run_controller.h"

#include <QWidget>

namespace enqlab {

class ArgumentsPanel;
class FanOutSlider;
class OptionsPanel;
class QueuePanel;
class SizeSlider;

/// The two sliders and the panels of settings, tied to the document.
class SettingsColumn : public QWidget {
    Q_OBJECT
public:
    SettingsColumn(Document &document, RunController &runs);

private:
    void editSettings(const QString &what, const std::function<void(Experiment &)> &change);
    void showDocument();
    [[nodiscard]] QueueLimits queueLimits() const;

    Document &m_document;
    RunController &m_runs;
    std::optional<Profile> m_profile; ///< Unset where it cannot be loaded. A run says why.
    FanOutSlider *m_fanOut;
    SizeSlider *m_size;
    QueuePanel *m_queues;
    ArgumentsPanel *m_arguments;
    OptionsPanel *m_options;
};

} // namespace enqlab
