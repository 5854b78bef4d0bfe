#pragma once

#include "model/experiment.h"
#include "queue/profile.h"
#include "ui/tools/tool_dialog.h"

namespace enqlab {

/// Every rule of a profile, with how it is known. It opens on the experiment's own.
class RulesDialog : public ToolDialog {
    Q_OBJECT
public:
    RulesDialog(QWidget *parent, const Experiment &experiment);

private:
    void showProfile(int index);

    std::vector<Profile> m_profiles;
    QLabel *m_description;
};

} // namespace enqlab
