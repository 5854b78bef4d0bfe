#pragma once

#include "formats/gallery.h"
#include "ui/models/run_controller.h"
#include "ui/window/file_commands.h"

#include <QMainWindow>

class QSplitter;

namespace enqlab {

class ChartsArea;
class GalleryPanel;
class LessonArea;
class PagePanel;
class ResultsArea;
class RunBar;
class SourceArea;
class WorkKeeper;

/// Places the areas, and passes on what one has to say to another.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    MainWindow();
    ~MainWindow() override;

    /// Unless the user takes back work that a killed window left: opens a file or a gallery entry; or the first
    /// example, if there is no name or it cannot be opened.
    void start(const QString &fileOrName);

    [[nodiscard]] const Document &document() const { return m_document; }
    [[nodiscard]] const RunController &runs() const { return m_runs; }

protected:
    void closeEvent(QCloseEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    void layOutAreas();
    void connectAreas();
    void addMenus();
    void showDocument();
    void tryVariation(const std::string &name);
    void showAbout();

    Document m_document;
    RunController m_runs{m_document};
    FileCommands m_files{*this, m_document, m_runs};
    std::vector<GalleryEntry> m_entries;
    RunBar *m_runBar;
    GalleryPanel *m_gallery;
    SourceArea *m_source;
    ChartsArea *m_charts;
    ResultsArea *m_results;
    PagePanel *m_page;
    LessonArea *m_lesson;
    QWidget *m_guide = new QWidget; ///< Holds whichever of those two is shown.
    std::unique_ptr<WorkKeeper> m_keeper;
    std::vector<QSplitter *> m_splitters;
};

} // namespace enqlab
