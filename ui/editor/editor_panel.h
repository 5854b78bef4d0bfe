#pragma once

#include "model/experiment.h"
#include "ui/models/site_counts.h"

#include <QWidget>

#include <vector>

class QLabel;
class QTabWidget;

namespace enqlab {

class CodeEditor;
class FindBar;

/// The source and its headers, a tab each, under the experiment's description.
class EditorPanel : public QWidget {
    Q_OBJECT
public:
    EditorPanel();

    /// Forgets cursors and marks, for another experiment.
    void reset();
    void setExperiment(const Experiment &experiment);

    /// Headers that were read from disk. They are shown, and cannot be edited.
    void setIncludedFiles(const std::vector<SourceFile> &files);
    void setFindings(const std::vector<Finding> &findings);
    void setCounts(const std::vector<LineCounts> &counts);
    void goTo(const SourcePlace &place);

    /// Points above or below the usual size.
    void setZoom(int zoom);
    [[nodiscard]] int zoom() const { return m_zoom; }
    [[nodiscard]] FindBar *findBar() const { return m_findBar; }

signals:
    void fileEdited(const enqlab::SourceFile &file);
    void zoomChanged(int zoom);
    void pasted(const std::string &file, const QString &piece);

private:
    [[nodiscard]] CodeEditor *editorAt(std::size_t index) const;
    void addEditor();
    void showFiles();

    QLabel *m_description;
    QTabWidget *m_tabs;
    FindBar *m_findBar;
    std::vector<SourceFile> m_own; ///< The source, then the experiment's headers.
    std::vector<SourceFile> m_included;
    std::vector<std::string> m_names; ///< By tab.
    int m_zoom = 0;
};

} // namespace enqlab
