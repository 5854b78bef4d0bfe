#pragma once

#include "queue/profile.h"
#include "session/series.h"
#include "ui/tools/tool_dialog.h"

namespace enqlab {

/// One experiment's outcome under every profile.
class ElsewhereDialog : public ToolDialog {
    Q_OBJECT
public:
    ElsewhereDialog(QWidget *parent, const Experiment &experiment);

signals:
    void profileChosen(const std::string &name);

private:
    void addResult(const SeriesResult &result);

    Series m_series;
    std::vector<std::string> m_profiles; ///< By row.
    std::size_t m_total = 0;
    std::size_t m_completed = 0;
};

} // namespace enqlab
