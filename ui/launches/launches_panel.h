#pragma once

#include "session/session.h"

#include <QWidget>

class QLabel;
class QStackedWidget;
class QTableView;

namespace enqlab {

class LaunchTable;
class LaunchTreeView;
class SlotGrid;

/// A run's launches as a tree, as a table or as the slots that they take, with one selection.
class LaunchesPanel : public QWidget {
    Q_OBJECT
public:
    LaunchesPanel();

    void setReport(const ReportPointer &report);

    /// 0 stands for the whole run.
    void setGeneration(std::uint32_t generation);

signals:
    void siteSelected(const enqlab::SourcePlace &place);

private:
    void showLaunch(std::uint32_t launch);
    void showSlots();

    ReportPointer m_report;
    std::uint32_t m_generation = 0;
    LaunchTreeView *m_tree;
    LaunchTable *m_rows;
    QTableView *m_table;
    SlotGrid *m_slots;
    QStackedWidget *m_views;
    QLabel *m_caption;
    QLabel *m_details;
};

} // namespace enqlab
