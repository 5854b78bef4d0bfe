#include "ui/window/results_area.h"

#include "diagnosis/diagnose.h"
#include "ui/buffers/buffers_panel.h"
#include "ui/common/controls.h"
#include "ui/common/icons.h"
#include "ui/diagnosis/diagnosis_panel.h"
#include "ui/diagnosis/host_calls_panel.h"
#include "ui/launches/launches_panel.h"
#include "ui/models/text.h"
#include "ui/sweep/sweep_panel.h"

#include <QCheckBox>
#include <QHBoxLayout>
#include <QPlainTextEdit>
#include <QScrollBar>

namespace enqlab {
namespace {

/// Laying out more text than this would stall the window at every run.
constexpr std::size_t shownTextLimit = std::size_t{256} << 10;

void showText(QPlainTextEdit *view, std::string_view text) {
    QString shown = toQt(text.substr(0, shownTextLimit));
    if (text.size() > shownTextLimit)
        shown += ResultsArea::tr("\n[%1 more are not shown here. enqlab-cli run prints them.]")
                     .arg(countText(text.size() - shownTextLimit, ResultsArea::tr("byte"), ResultsArea::tr("bytes")));
    if (shown == view->toPlainText())
        return;
    const int position = view->verticalScrollBar()->value();
    view->setPlainText(shown);
    view->verticalScrollBar()->setValue(position);
}

} // namespace

ResultsArea::ResultsArea(Document &document, RunController &runs)
    : m_document(document), m_runs(runs), m_diagnosis(new DiagnosisPanel), m_launches(new LaunchesPanel),
      m_buffers(new BuffersPanel), m_sweep(new SweepPanel), m_hostCalls(new HostCallsPanel),
      m_log(textView(tr("Build log"), tr("The build log is empty."))),
      m_output(textView(tr("Output"), tr("What kernels print with printf appears here."))) {
    named(this, tr("Results"));
    setDocumentMode(true);
    setMinimumWidth(380); // Less than its widest tab would like, so that the window fits a full-HD screen at 200%.
    addTab(m_diagnosis, tr("Diagnosis"));
    addTab(m_launches, tr("Launches"));
    addTab(m_buffers, tr("Buffers"));
    addTab(m_sweep, tr("Sweep"));
    addTab(m_hostCalls, tr("Host calls"));
    addTab(m_log, tr("Build log"));
    addTab(m_output, tr("Output"));

    auto *record = named(new QCheckBox(tr("Record")), tr("Record"));
    record->setToolTip(tr("Keep buffers as they change, in up to %1, and what each launch captured, in up to %2. "
                          "That takes time, which is left out of the run's own.")
                           .arg(sizeText(Recording::snapshotBudget), sizeText(Recording::captureBudget)));
    auto *corner = new QWidget;
    auto *cornerLayout = new QHBoxLayout(corner);
    cornerLayout->setContentsMargins(0, 0, 4, 4);
    cornerLayout->addWidget(record);
    setCornerWidget(corner);

    connect(record, &QCheckBox::toggled, &runs, &RunController::setRecording);
    connect(this, &QTabWidget::currentChanged, this, &ResultsArea::fillCurrentTab);
    connect(m_diagnosis, &DiagnosisPanel::placeChosen, this, &ResultsArea::placeChosen);
    connect(m_diagnosis, &DiagnosisPanel::caseChosen, this, &ResultsArea::caseChosen);
    connect(m_diagnosis, &DiagnosisPanel::remedyChosen, this, &ResultsArea::applyRemedy);
    connect(m_launches, &LaunchesPanel::siteSelected, this, &ResultsArea::siteSelected);
    connect(m_sweep, &SweepPanel::experimentChosen, this, [this](const Experiment &experiment) {
        m_document.replaceSettings(tr("a cell of the sweep"), experiment);
    });
    connect(&document, &Document::changed, this, [this](ChangeCause cause) {
        if (cause == ChangeCause::Opened)
            showWithoutRun(m_deviceFindings);
        m_sweep->setExperiment(m_document.experiment(), m_runs.program(), !m_runs.isHeld());
    });
    connectRuns();
}

void ResultsArea::connectRuns() {
    connect(&m_runs, &RunController::runAvailable, this, &ResultsArea::showRun);
    connect(&m_runs, &RunController::runRefined, this, &ResultsArea::showRun);
    connect(&m_runs, &RunController::runRejected, this, [this](const QString &reason) {
        showWithoutRun({{.title = tr("These settings cannot be run").toStdString(),
                         .evidence = sentenceOf(reason).toStdString()}});
    });
    connect(&m_runs, &RunController::listingFailed, this, [this](const QString &reason) {
        m_deviceFindings = {{.title = tr("A driver failed while it was asked for its devices").toStdString(),
                             .evidence = sentenceOf(reason).toStdString()}};
    });
    connect(&m_runs, &RunController::devicesAvailable, this, [this](const DeviceList &list) {
        if (!list.devices.empty())
            m_deviceFindings.clear();
        else if (m_deviceFindings.empty())
            m_deviceFindings = {noPlatform(list.error)};
        if (list.devices.empty())
            showWithoutRun(m_deviceFindings);
    });
    connect(&m_runs, &RunController::analysisAvailable, this, [this](const Analysis &analysis) {
        m_sweep->setExperiment(m_document.experiment(), m_runs.program(), !m_runs.isHeld());
        if (m_shown.report && sameText(m_shown.experiment, m_document.experiment()))
            return;
        std::vector<Finding> findings = m_deviceFindings;
        findings.insert(findings.end(), analysis.findings.begin(), analysis.findings.end());
        m_diagnosis->showFindings(findings);
        titleTabs();
    });
    connect(&m_runs, &RunController::holdReleased, this,
            [this] { m_sweep->setExperiment(m_document.experiment(), m_runs.program(), true); });
}

void ResultsArea::setGeneration(std::uint32_t generation) {
    m_launches->setGeneration(generation);
    m_buffers->setGeneration(generation);
}

void ResultsArea::openDecoder() {
    setCurrentWidget(m_diagnosis);
    m_diagnosis->focusDecoder();
}

void ResultsArea::showRun(const RunView &run) {
    if (!run.finished) {
        if (currentWidget() == m_output)
            showText(m_output, run.report->trace.output);
        return;
    }
    m_shown = run;
    m_diagnosis->showRun(run);
    titleTabs();
    fillCurrentTab();
}

void ResultsArea::showWithoutRun(const std::vector<Finding> &findings) {
    m_shown = {};
    m_diagnosis->showFindings(findings);
    titleTabs();
    fillCurrentTab();
}

void ResultsArea::fillCurrentTab() {
    const ReportPointer report = m_shown.report ? m_shown.report : std::make_shared<const Report>();
    const QWidget *current = currentWidget();
    if (current == m_launches)
        m_launches->setReport(report);
    else if (current == m_buffers)
        m_buffers->setReport(report);
    else if (current == m_hostCalls)
        m_hostCalls->setReport(*report);
    else if (current == m_log)
        showText(m_log, report->buildLog);
    else if (current == m_output)
        showText(m_output, report->trace.output);
}

void ResultsArea::titleTabs() {
    const auto mark = [this](QWidget *tab, std::optional<Symbol> symbol) {
        setTabIcon(indexOf(tab), symbol ? iconOf(*symbol) : QIcon());
    };
    const std::vector<Finding> &findings = m_diagnosis->findings();
    const ReportPointer &report = m_shown.report;
    mark(m_diagnosis,
         findings.empty() ? Symbol::Good : symbolOf(std::ranges::min(findings, {}, &Finding::severity).severity));
    if (findings.empty() && !report)
        mark(m_diagnosis, Symbol::Note);
    mark(m_hostCalls, report && report->hostError ? std::optional(Symbol::Error) : std::nullopt);
    setTabText(indexOf(m_log), report && !report->buildLog.empty() ? tr("Build log •") : tr("Build log"));
    setTabText(indexOf(m_output), report && !report->trace.output.empty() ? tr("Output •") : tr("Output"));
}

void ResultsArea::applyRemedy(const Finding &finding) {
    if (const auto remedy =
            m_shown.report ? remedyFor(finding, m_document.experiment(), *m_shown.report) : std::nullopt) {
        if (remedy->experiment.source != m_document.experiment().source)
            m_document.replaceFile(toQt(remedy->label), remedy->experiment.source);
        m_document.replaceSettings(toQt(remedy->label), remedy->experiment);
        m_runs.run();
    }
}

} // namespace enqlab
