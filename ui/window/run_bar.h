#pragma once

#include "queue/profile.h"
#include "ui/models/run_controller.h"

#include <QToolBar>

class QComboBox;

namespace enqlab {

/// Run and Stop, and where the run happens: device, engine and driver profile.
class RunBar : public QToolBar {
    Q_OBJECT
public:
    RunBar(Document &document, RunController &runs);

    /// For the menu.
    [[nodiscard]] QList<QAction *> runActions() const { return {m_run, m_stop, m_runOnChange}; }

    /// Reads the profiles' folders again.
    void reloadProfiles();

private:
    void addChoice(const QString &label, QComboBox *box, const std::function<void(Experiment &, int)> &choose);
    void showDocument();

    Document &m_document;
    RunController &m_runs;
    std::vector<Profile> m_profiles;
    QAction *m_run;
    QAction *m_stop;
    QAction *m_runOnChange;
    QComboBox *m_device;
    QComboBox *m_engine;
    QComboBox *m_profile;
};

} // namespace enqlab
