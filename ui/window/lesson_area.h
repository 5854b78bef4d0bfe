#pragma once

#include "formats/gallery.h"
#include "ui/lesson/lesson_panel.h"
#include "ui/models/run_controller.h"

namespace enqlab {

/// The lesson's panel, tied to the document and its runs. It is hidden unless a lesson is open.
class LessonArea : public LessonPanel {
    Q_OBJECT
public:
    LessonArea(Document &document, RunController &runs, const std::vector<GalleryEntry> &entries);

signals:
    void entryChosen(const std::string &name);
    void progressChanged();

private:
    void followDocument(ChangeCause cause);
    void begin();
    void markRun();
    void toggleSolution();

    Document &m_document;
    RunController &m_runs;
    std::vector<GalleryEntry> m_course;
    std::size_t m_position = 0; ///< In the course. Past its end for a teacher's own lesson.
    ExperimentFile m_start;     ///< As the course sets it; a teacher's own, as it was opened.
};

} // namespace enqlab
