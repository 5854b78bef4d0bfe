#include "ui/lesson/lesson_panel.h"

#include "ui/common/controls.h"
#include "ui/common/page_text.h"
#include "ui/common/theme.h"
#include "ui/models/text.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QEvent>
#include <QPushButton>
#include <QRadioButton>
#include <QScrollBar>
#include <QTabWidget>
#include <QTextBrowser>

namespace enqlab {
namespace {

enum LessonStep : std::uint8_t { ReadingStep, PredictionStep, TaskStep };

QWidget *stepOf(std::initializer_list<QWidget *> parts, std::initializer_list<QWidget *> buttons) {
    auto *step = new QWidget;
    step->setBackgroundRole(QPalette::Base);
    step->setAutoFillBackground(true);
    auto *layout = new QVBoxLayout(step);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QWidget *part : parts)
        layout->addWidget(part, layout->isEmpty() ? 1 : 0);
    auto *row = new QHBoxLayout;
    row->setContentsMargins(8, 2, 4, 4);
    row->setSpacing(4);
    row->addStretch();
    for (QWidget *button : buttons)
        row->addWidget(button);
    layout->addLayout(row);
    return step;
}

void appendVerdict(QTextCursor &cursor, const QString &verdict, const std::optional<QColor> &colour,
                   const QString &text) {
    QTextCharFormat marked;
    marked.setFontWeight(QFont::Bold);
    if (colour)
        marked.setForeground(*colour);
    cursor.insertText(verdict + u' ', marked);
    cursor.insertText(text, QTextCharFormat());
}

void startLine(QTextCursor &cursor, int spaceAbove = 0) {
    QTextBlockFormat line;
    line.setTopMargin(spaceAbove);
    cursor.insertBlock(line, QTextCharFormat());
}

} // namespace

LessonPanel::LessonPanel()
    : m_steps(named(new QTabWidget, tr("Steps of the lesson"))), m_reading(pageBrowser(tr("Lesson text"))),
      m_question(pageBrowser(tr("Question"))), m_choiceList(new QWidget), m_choices(new QButtonGroup(this)),
      m_predict(named(new QPushButton, tr("Confirm prediction"))), m_task(pageBrowser(tr("Task"))),
      m_hint(named(new QPushButton(tr("Hint")), tr("Hint"))), m_solve(named(new QPushButton, tr("Solution"))),
      m_next(named(new QPushButton(tr("Next lesson")), tr("Next lesson"))) {
    setMinimumHeight(290); // A task with its goals, which must be read together.
    m_steps->setDocumentMode(true);
    m_steps->addTab(readingStep(), tr("1. Read"));
    m_steps->addTab(predictionStep(), tr("2. Predict"));
    m_steps->addTab(taskStep(), tr("3. Your task"));
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_steps);
}

QWidget *LessonPanel::readingStep() {
    auto *onward = named(new QPushButton(tr("Continue")), tr("Continue"));
    connect(onward, &QPushButton::clicked, this,
            [this] { m_steps->setCurrentIndex(m_steps->isTabEnabled(PredictionStep) ? PredictionStep : TaskStep); });
    return stepOf({m_reading}, {onward});
}

QWidget *LessonPanel::predictionStep() {
    auto *list = new QVBoxLayout(m_choiceList);
    list->setContentsMargins(8, 0, 4, 0);
    list->setSpacing(2);
    m_question->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    connect(m_choices, &QButtonGroup::idToggled, this, [this] { m_predict->setEnabled(true); });
    connect(m_predict, &QPushButton::clicked, this, &LessonPanel::commitPrediction);
    return stepOf({m_question, m_choiceList}, {m_predict});
}

QWidget *LessonPanel::taskStep() {
    m_hint->setCheckable(true);
    connect(m_hint, &QPushButton::toggled, this, &LessonPanel::writeTask);
    connect(m_solve, &QPushButton::clicked, this, &LessonPanel::solutionToggled);
    connect(m_next, &QPushButton::clicked, this, &LessonPanel::nextChosen);
    return stepOf({m_task}, {m_hint, m_solve, m_next});
}

void LessonPanel::setLesson(const ExperimentFile &file, LessonPlace place) {
    m_file = file;
    m_place = place;
    m_mark.reset();
    m_solution.reset();
    m_hasPredicted = false;
    const Lesson &lesson = *file.lesson;

    m_reading->clear();
    QTextCursor cursor(m_reading->document());
    appendVerdict(cursor, toQt(file.experiment.title), std::nullopt, {});
    startLine(cursor, 4);
    appendMarkdown(cursor, toQt(file.page));
    m_reading->moveCursor(QTextCursor::Start);

    qDeleteAll(m_choices->buttons());
    for (const std::string &choice : lesson.choices) {
        auto *button = named(new QRadioButton(withoutMnemonic(toQt(choice))), toQt(choice));
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed); // A long one must not widen the window.
        button->setToolTip(plainToolTip(toQt(choice)));
        m_choices->addButton(button, static_cast<int>(m_choices->buttons().size()));
        m_choiceList->layout()->addWidget(button);
    }
    m_predict->setEnabled(false);
    m_hint->setChecked(false);
    m_hint->setVisible(!lesson.hint.empty());
    m_solve->setVisible(fixOf(file) != nullptr);
    m_next->setVisible(place == LessonPlace::InCourse);
    m_steps->setTabEnabled(PredictionStep, !lesson.choices.empty());
    m_steps->setCurrentIndex(ReadingStep);
    writePrediction();
    writeTask();
}

void LessonPanel::setMark(const std::optional<Mark> &mark) {
    m_mark = mark;
    writeTask();
}

void LessonPanel::setSolution(const std::optional<Experiment> &solution) {
    m_solution = solution;
    writeTask();
}

void LessonPanel::commitPrediction() {
    if (std::exchange(m_hasPredicted, true)) {
        m_steps->setCurrentIndex(TaskStep);
        return;
    }
    writePrediction();
    emit predictionMade();
}

void LessonPanel::writePrediction() {
    const Lesson &lesson = *m_file.lesson;
    m_choiceList->setVisible(!m_hasPredicted);
    m_predict->setText(m_hasPredicted ? tr("On to the task") : tr("Run and see"));
    m_question->clear();
    QTextCursor cursor(m_question->document());
    appendMarkdown(cursor, toQt(lesson.question));
    if (!m_hasPredicted)
        return;
    const Colours &colours = coloursFor(palette());
    const auto chosen = static_cast<std::size_t>(m_choices->checkedId());
    if (chosen != lesson.answer) {
        startLine(cursor);
        appendVerdict(cursor, tr("✗ You said:"), colours.error, toQt(lesson.choices[chosen]));
    }
    startLine(cursor);
    appendVerdict(cursor, chosen == lesson.answer ? tr("✓ Right:") : tr("✓ The answer:"), colours.good,
                  toQt(lesson.choices[lesson.answer]));
    startLine(cursor, 6);
    appendMarkdown(cursor, toQt(lesson.explanation));
    m_question->moveCursor(QTextCursor::Start);
}

void LessonPanel::writeTask() {
    if (!m_file.lesson)
        return;
    const Colours &colours = coloursFor(palette());
    const int scrolledTo = m_task->verticalScrollBar()->value();
    m_solve->setText(m_solution ? tr("Back to my work") : tr("Show solution"));
    m_task->clear();
    QTextCursor cursor(m_task->document());
    if (m_solution) {
        cursor.insertText(tr("The solution makes this change:"));
        appendDiff(cursor, m_file.experiment, *m_solution, palette());
    } else if (m_mark && m_mark->passes()) {
        appendVerdict(cursor, tr("Passed."), colours.good, tr("Your run meets every goal."));
    } else {
        appendMarkdown(cursor,
                       toQt(m_file.lesson->task) +
                           (m_hint->isChecked() ? tr("\n\n**Hint.** ") + toQt(m_file.lesson->hint) : QString()));
    }
    if (!m_mark) {
        startLine(cursor);
        cursor.insertText(tr("The goals are checked after each run."));
    }
    const Mark mark = m_mark.value_or(Mark());
    for (const GoalResult &goal : mark.goals) {
        startLine(cursor, 2);
        appendVerdict(cursor, goal.isMet ? tr("✓") : tr("✗"), goal.isMet ? colours.good : colours.error,
                      toQt(goal.goal));
        if (!goal.isMet) {
            QTextBlockFormat indented;
            indented.setLeftMargin(16);
            QTextCharFormat marked;
            marked.setForeground(colours.error);
            cursor.insertBlock(indented, marked);
            cursor.insertText(toQt(goal.reason));
        }
    }
    // A saved answer cannot be told from the teacher's own file, which is not at hand.
    if (m_mark && m_place == LessonPlace::OutsideCourse) {
        startLine(cursor, 6);
        appendVerdict(cursor, tr("Note."), std::nullopt,
                      tr("Here, changes count from this file as you opened it. In marking they count from your "
                         "teacher's copy, so one that you saved earlier counts too."));
    }
    m_task->verticalScrollBar()->setValue(scrolledTo);
}

void LessonPanel::changeEvent(QEvent *event) {
    QWidget::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && m_file.lesson) {
        writePrediction();
        writeTask();
    }
}

} // namespace enqlab
