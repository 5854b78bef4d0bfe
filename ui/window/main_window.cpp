#include "ui/window/main_window.h"

#include "model/input_error.h"
#include "ui/charts/charts_panel.h"
#include "ui/common/icons.h"
#include "ui/common/prompts.h"
#include "ui/editor/editor_panel.h"
#include "ui/gallery/gallery_panel.h"
#include "ui/gallery/page_panel.h"
#include "ui/models/preferences.h"
#include "ui/models/text.h"
#include "ui/window/charts_area.h"
#include "ui/window/edit_commands.h"
#include "ui/window/export_commands.h"
#include "ui/window/lesson_area.h"
#include "ui/window/results_area.h"
#include "ui/window/run_bar.h"
#include "ui/window/settings_column.h"
#include "ui/window/source_area.h"
#include "ui/window/status_line.h"
#include "ui/window/tool_commands.h"
#include "ui/window/view_commands.h"
#include "ui/window/work_keeper.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QSplitter>

namespace enqlab {
namespace {

constexpr QStringView geometryKey = u"layout/window";

} // namespace

MainWindow::MainWindow()
    : m_entries(gallery()), m_runBar(new RunBar(m_document, m_runs)), m_gallery(new GalleryPanel(m_entries)),
      m_source(new SourceArea(m_document, m_runs)), m_charts(new ChartsArea(m_document, m_runs)),
      m_results(new ResultsArea(m_document, m_runs)), m_page(new PagePanel),
      m_lesson(new LessonArea(m_document, m_runs, m_entries)),
      m_keeper(std::make_unique<WorkKeeper>(m_document, m_runs, m_files, *m_source)) {
    setWindowIcon(iconOf(Symbol::Product));
    setAcceptDrops(true);
    addToolBar(m_runBar);
    setStatusBar(new StatusLine(m_document, m_runs));
    layOutAreas();
    connectAreas();
    addMenus();
    m_source->editor().setFocus();
    if (!restoreGeometry(QSettings().value(geometryKey).toByteArray()))
        resize(QSize(1500, 920).boundedTo(screen()->availableSize()));
}

MainWindow::~MainWindow() {
    // Controls signal as they lose their focus or their pages, by when the panels that listen are half destroyed.
    for (QWidget *control : findChildren<QWidget *>())
        control->blockSignals(true);
    delete takeCentralWidget();
}

void MainWindow::layOutAreas() {
    struct Part {
        QWidget *widget;
        int size;
        int stretch;
    };
    const auto split = [this](const char *name, Qt::Orientation orientation, Part first, Part second) {
        auto *splitter = m_splitters.emplace_back(new QSplitter(orientation));
        splitter->setObjectName(QStringLiteral("layout/") + QLatin1String(name));
        for (const Part &part : {first, second}) {
            splitter->addWidget(part.widget);
            splitter->setStretchFactor(splitter->count() - 1, part.stretch);
        }
        splitter->setChildrenCollapsible(false);
        splitter->setSizes({first.size, second.size});
        splitter->restoreState(QSettings().value(splitter->objectName()).toByteArray());
        return splitter;
    };
    auto *settings = new SettingsColumn(m_document, m_runs);
    QSplitter *side = split("side", Qt::Vertical, {m_gallery, 240, 1}, {settings, 445, 0});
    QSplitter *top = split("top", Qt::Horizontal, {m_source, 650, 1}, {m_charts, 420, 1});
    auto *guides = new QVBoxLayout(m_guide);
    guides->setContentsMargins({});
    guides->addWidget(m_page);
    guides->addWidget(m_lesson);
    m_guide->hide();
    QSplitter *bottom = split("bottom", Qt::Horizontal, {m_results, 650, 1}, {m_guide, 420, 1});
    QSplitter *work = split("work", Qt::Vertical, {top, 430, 1}, {bottom, 250, 1});
    setCentralWidget(split("whole", Qt::Horizontal, {side, 290, 0}, {work, 1070, 1}));
}

void MainWindow::connectAreas() {
    const auto openEntry = [this](const std::string &name) {
        m_files.open(toQt(name));
        m_gallery->markOpen(m_document.state().galleryName);
    };
    connect(m_gallery, &GalleryPanel::entryChosen, this, openEntry);
    connect(m_lesson, &LessonArea::entryChosen, this, openEntry);
    const auto showProgress = [this] { m_gallery->markPassed(passedLessons()); };
    connect(m_lesson, &LessonArea::progressChanged, this, showProgress);
    showProgress();
    connect(m_results, &ResultsArea::caseChosen, this, openEntry);
    connect(m_results, &ResultsArea::siteSelected, &m_source->editor(), &EditorPanel::goTo);
    connect(m_results, &ResultsArea::placeChosen, this, [this](const SourcePlace &place) {
        m_source->editor().goTo(place);
        m_source->editor().setFocus();
    });
    connect(m_charts, &ChartsArea::generationChanged, m_source, &SourceArea::setGeneration);
    connect(m_charts, &ChartsArea::generationChanged, m_results, &ResultsArea::setGeneration);
    connect(m_page, &PagePanel::variationChosen, this, &MainWindow::tryVariation);
    connect(&m_files, &FileCommands::noticeRaised, m_source, &SourceArea::announce);
    connect(&m_document, &Document::changed, this, &MainWindow::showDocument);
}

void MainWindow::addMenus() {
    QMenu *file = menuBar()->addMenu(tr("&File"));
    m_files.addTo(*file);
    file->addSeparator();
    addExportCommands(*file, *this, m_runs, m_charts->charts());
    file->addSeparator();
    file->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);

    addEditCommands(*menuBar()->addMenu(tr("&Edit")), m_document, m_source->editor());
    QMenu *view = menuBar()->addMenu(tr("&View"));
    addViewCommands(*view, *m_source);
    addAreaCycle(*view, {m_gallery, findChild<SettingsColumn *>(), &m_source->editor(), m_charts, m_results, m_runBar});
    menuBar()->addMenu(tr("&Run"))->addActions(m_runBar->runActions());

    QMenu *tools = menuBar()->addMenu(tr("&Tools"));
    tools->addAction(tr("&Decode an error"), Qt::CTRL | Qt::Key_D, m_results, &ResultsArea::openDecoder);
    addToolCommands(*tools, *m_runBar, m_document, m_runs);
    menuBar()->addMenu(tr("&Help"))->addAction(tr("&About Enqueue Lab"), this, &MainWindow::showAbout);
}

void MainWindow::start(const QString &fileOrName) {
    m_runs.setDriverEnvironment(savedDriverEnvironment());
    if (m_keeper->offerLeftWork() || (!fileOrName.isEmpty() && m_files.open(fileOrName)))
        return;
    const auto example =
        std::ranges::find_if(m_entries, [](const GalleryEntry &entry) { return entry.name.starts_with("examples/"); });
    if (example != m_entries.end())
        m_files.open(toQt(example->name));
}

void MainWindow::showDocument() {
    // Qt reads [*] in a title as the place of the mark for unsaved work, unless it is doubled.
    const QString mark = QStringLiteral("[*]");
    setWindowTitle(m_document.displayName().replace(mark, mark + mark) + mark);
    setWindowModified(m_document.hasUnsavedWork());
    m_gallery->markOpen(m_document.state().galleryName);
    m_page->setState(m_document.state(), m_document.original());
    m_guide->setVisible(!m_page->isHidden() || !m_lesson->isHidden());
}

void MainWindow::tryVariation(const std::string &name) {
    try {
        const Variation *variation = name.empty() ? nullptr : &variationNamed(m_document.state().file, name);
        const bool wasEdited = m_document.hasEditedText();
        m_document.tryVariation(variation != nullptr && variation->isFix ? tr("the fix") : tr("the variation"),
                                variation);
        if (wasEdited)
            m_source->announce(Severity::Note,
                               tr("Variations start from the source as it was opened. Undo brings your edits back."));
        if (!m_runs.isHeld())
            m_runs.run();
    } catch (const InputError &error) {
        tellFailure(this, tr("The variation could not be applied."), toQt(error.what()));
        showDocument();
    }
}

void MainWindow::showAbout() {
    QMessageBox::about(
        this, tr("About"),
        tr("<h3>Enqueue Lab %1</h3><p>A workbench for OpenCL device-side enqueue.</p>"
           "<p>Figures are <b>measured</b> where a driver gave them, <b>modelled</b> where a profile's "
           "rule was applied to a real run, and <b>replayed</b> where a reported failure was injected.</p>"
           "<p>Free software, under the GNU GPL, version 3 or later.</p>")
            .arg(QApplication::applicationVersion()));
}

void MainWindow::closeEvent(QCloseEvent *event) {
    event->setAccepted(m_files.mayDiscard());
    QSettings settings;
    settings.setValue(geometryKey, saveGeometry());
    for (const QSplitter *splitter : m_splitters)
        if (!splitter->sizes().contains(0)) // A hidden page would come back with no width.
            settings.setValue(splitter->objectName(), splitter->saveState());
}

void MainWindow::dragEnterEvent(QDragEnterEvent *event) {
    if (event->mimeData()->urls().value(0).isLocalFile())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent *event) {
    // A question about unsaved work must not hold up the program that the file was dragged from.
    QTimer::singleShot(0, this,
                       [this, path = event->mimeData()->urls().value(0).toLocalFile()] { m_files.open(path); });
}

} // namespace enqlab
