#pragma once

#include "model/report.h"

#include <QWidget>

namespace enqlab {

class StackedChart;

/// Enqueue success and queue occupancy, and host queues by context where more than one was asked for.
class ChartsPanel : public QWidget {
    Q_OBJECT
public:
    ChartsPanel();

    void setReport(const Report &report, const Experiment &experiment);
    void clear(const QString &why);

    /// Leaves out what comes after this generation. 0 stands for the whole run.
    void setGeneration(std::uint32_t generation);
    void setPinned(bool pinned);

private:
    StackedChart *m_hostQueues;
    StackedChart *m_success;
    StackedChart *m_occupancy;
};

} // namespace enqlab
