#pragma once

#include "model/report.h"

#include <QWidget>

class QTableView;

namespace enqlab {

class TextTable;

/// Each call that the host made, or that a profile answered, with the failing one marked.
class HostCallsPanel : public QWidget {
    Q_OBJECT
public:
    HostCallsPanel();

    void setReport(const Report &report);

private:
    TextTable *m_calls;
    QTableView *m_table;
};

} // namespace enqlab
