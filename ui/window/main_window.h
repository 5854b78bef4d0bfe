#pragma once

#include "formats/gallery.h"
#include "ui/models/run_controller.h"
#include "ui/window/file_commands.h"

#include <QMainWindow>

class QSplitter;

namespace enqlab {

class ChartsArea;
class GalleryPanel;
class PagePanel;
class ResultsArea;
class RunBar;
class SourceArea;

/// Places the areas, and passes on what one has to say to another.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    MainWindow();
    ~MainWindow() override;

    /// Opens a file or a gallery entry; or the first example, if there is no name or it cannot be opened.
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
    std::vector<QSplitter *> m_splitters;
};

} // namespace enqlab
