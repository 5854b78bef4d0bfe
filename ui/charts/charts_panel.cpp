#include "ui/charts/charts_panel.h"

#include "ui/charts/stacked_chart.h"
#include "ui/models/text.h"

#include <QVBoxLayout>

namespace enqlab {
namespace {

/// Empty where there is something to draw.
QString whyNothingToChart(const Report &report) {
    if (report.outcome == Outcome::BuildFailed)
        return ChartsPanel::tr("Nothing ran: the build failed.");
    if (report.hostError && report.trace.generations.empty())
        return ChartsPanel::tr("Nothing was enqueued: %1 failed.").arg(toQt(report.hostError->call));
    if (report.analysis.sites.empty())
        return ChartsPanel::tr("This program has no enqueue_kernel.");
    if (!report.countsKnown)
        return ChartsPanel::tr("Counters are off, so the driver's queue cannot be seen.");
    if (report.trace.generations.empty())
        return ChartsPanel::tr("No generation has ended.");
    return {};
}

QString occupancySummary(const Report &report) {
    const QString peak = countText(report.trace.totals.peakSlots);
    if (report.engine == EngineKind::Native)
        return ChartsPanel::tr("at least %1: a measured lower bound").arg(peak);
    return ChartsPanel::tr("peak %1 of %2 slots, modelled").arg(peak, countText(report.queue.slotCount.value_or(0)));
}

} // namespace

ChartsPanel::ChartsPanel()
    : m_hostQueues(
          new StackedChart(tr("Host queues"), tr("context"), tr("queues"),
                           {{tr("created"), &Colours::accepted}, {tr("not created"), &Colours::refused, true}})),
      m_success(new StackedChart(tr("Enqueue success"), tr("generation"), tr("enqueues"),
                                 {{tr("accepted"), &Colours::accepted}, {tr("refused"), &Colours::refused, true}})),
      m_occupancy(new StackedChart(tr("Queue occupancy"), tr("generation"), tr("slots"),
                                   {{tr("running"), &Colours::running},
                                    {tr("ready"), &Colours::ready},
                                    {tr("waiting"), &Colours::waiting},
                                    {tr("ended but held"), &Colours::held}})) {
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (StackedChart *chart : {m_hostQueues, m_success, m_occupancy})
        layout->addWidget(chart, 1);
    clear({});
}

void ChartsPanel::setReport(const Report &report, const Experiment &experiment) {
    const TraceTotals &totals = report.trace.totals;
    const QString whyEmpty = whyNothingToChart(report);
    if (whyEmpty.isEmpty()) {
        m_success->setContent(
            {.columns = successColumns(report.trace),
             .summary = tr("%1 accepted, %2 refused").arg(countText(totals.accepted), countText(totals.refused))});
        m_occupancy->setContent({.columns = occupancyColumns(report.trace),
                                 .limit = report.queue.slotCount,
                                 .summary = occupancySummary(report)});
    } else {
        m_success->setContent({.whyEmpty = whyEmpty});
        m_occupancy->setContent({.whyEmpty = whyEmpty});
    }

    const std::uint64_t asked = std::uint64_t{experiment.queue.contexts} * experiment.queue.hostQueues;
    const bool showHostQueues = asked > 1 && report.hostQueuesCreated > 0;
    if (showHostQueues)
        m_hostQueues->setContent(
            {.columns = hostQueueColumns(experiment.queue, report.hostQueuesCreated),
             .summary = tr("%1 of %2 created, %3")
                            .arg(countText(report.hostQueuesCreated), countText(asked),
                                 report.engine == EngineKind::Native ? tr("measured") : tr("modelled"))});
    m_hostQueues->setVisible(showHostQueues);
    m_success->setVisible(!showHostQueues || whyEmpty.isEmpty());
    m_occupancy->setVisible(!showHostQueues || whyEmpty.isEmpty());
}

void ChartsPanel::setGeneration(std::uint32_t generation) {
    for (StackedChart *chart : {m_success, m_occupancy})
        chart->setLastShown(generation);
}

void ChartsPanel::setPinned(bool pinned) {
    for (StackedChart *chart : {m_success, m_occupancy})
        chart->setPinned(pinned);
}

void ChartsPanel::clear(const QString &why) {
    m_hostQueues->hide();
    for (StackedChart *chart : {m_success, m_occupancy}) {
        chart->setContent({.whyEmpty = why});
        chart->show();
    }
}

} // namespace enqlab
