#include "tests/ui/window_driver.h"

#include "formats/files.h"
#include "ui/models/preferences.h"

#include <QAbstractButton>
#include <QTextBrowser>
#include <QTreeWidget>

namespace enqlab {

class TestCourse : public WindowDriver {
    Q_OBJECT

    QString page(const QString &name) { return find<QTextBrowser>(name)->toPlainText(); }

    void predict(const QString &choice) {
        click("Continue");
        click(choice);
        click("Confirm prediction");
        settle();
    }

    bool isTicked(const QString &title) {
        return !find<QTreeWidget>("Gallery")->findItems(title + " ✓", Qt::MatchRecursive).isEmpty();
    }

    /// A lesson of the course, as a teacher might adapt it.
    QString teachersLesson(const std::vector<std::pair<QString, QString>> &changes = {}) {
        QString text = QString::fromStdString(readText(findExperiment("lessons/fan-out")));
        text.replace("Fan-out and overflow", "Week 3");
        for (const auto &[before, after] : changes)
            text.replace(before, after);
        return write("week 3.enqlab", text);
    }

private slots:
    void aLessonWaitsForThePredictionAndRemembersAPass() {
        launch("lessons/fan-out");
        QVERIFY(!m_window->runs().lastRun().report);
        predict("128");
        VERIFY_HOLDS(page("Question"), "You said: 128");
        VERIFY_HOLDS(page("Question"), "The answer: 64");
        QCOMPARE(layer("Enqueue success", 0).at(3), 64U);

        click("Confirm prediction");
        QVERIFY(!page("Task").contains("64 + 256"));
        click("Hint");
        VERIFY_HOLDS(page("Task"), "64 + 256");
        enter("Device queue size in bytes", "65536");
        settle();
        VERIFY_HOLDS(page("Task"), "✗ The queue has at most 49,152 bytes\nThis run has 65,536");
        QVERIFY(!isTicked("Fan-out and overflow"));
        enter("Device queue size in bytes", "40960");
        settle();
        VERIFY_HOLDS(page("Task"), "Passed.");
        QVERIFY(isTicked("Fan-out and overflow"));

        launch();
        QVERIFY(isTicked("Fan-out and overflow"));
    }

    void theSolutionGivesTheStudentsWorkBack() {
        launch("lessons/flags");
        QTest::keyClicks(editor(), "/* mine */");
        showTab("3. Your task");
        click("Solution");
        settle();
        VERIFY_HOLDS(editor()->toPlainText(), "WAIT_KERNEL");
        QVERIFY(m_window->isWindowModified());
        click("Solution");
        settle();
        QVERIFY(editor()->toPlainText().startsWith("/* mine */"));
        QVERIFY(passedLessons().isEmpty());

        pasteOver(editor()->toPlainText().replace("NO_WAIT", "WAIT_KERNEL"));
        settle();
        QCOMPARE(passedLessons(), QStringList{"lessons/flags"});
    }

    void savingWhileTheSolutionShowsKeepsTheStudentsWork() {
        launch("lessons/flags");
        QTest::keyClicks(editor(), "/* mine */");
        showTab("3. Your task");
        click("Solution");
        expectFileDialog(m_folder.filePath("behind"));
        trigger("Save");
        QVERIFY(editor()->toPlainText().startsWith("/* mine */"));
        click("Solution");
        QVERIFY(!m_window->isWindowModified());
        trigger("Save");
        launch(m_folder.filePath("behind.enqlab"));
        QVERIFY(editor()->toPlainText().startsWith("/* mine */"));
    }

    void savedWorkIsStillHeldToTheLesson() {
        launch("lessons/one-launch-a-group");
        enter("Device queue size in bytes", "262144");
        expectFileDialog(m_folder.filePath("mine"));
        trigger("Save");
        launch(m_folder.filePath("mine.enqlab"));
        predict("1,024");
        showTab("3. Your task");
        VERIFY_HOLDS(page("Task"), "Also changed: queue");
        QVERIFY(!page("Task").contains("teacher's copy"));
    }

    void aSavedSolutionCanBeShownAgain() {
        launch("lessons/fan-out");
        showTab("3. Your task");
        click("Solution");
        expectFileDialog(m_folder.filePath("solved"));
        trigger("Save");
        launch(m_folder.filePath("solved.enqlab"));
        showTab("3. Your task");
        click("Solution");
        VERIFY_HOLDS(page("Task"), "+ size = \"40K\"");
    }

    void aTeachersLessonIsTrustedWithoutGivingItsAnswerAway() {
        launch(teachersLesson({{"level = 0", "level = 1"}}));
        click("Trust");
        settle();
        QVERIFY(!m_window->runs().lastRun().report);
        predict("64");
        click("Confirm prediction");
        VERIFY_HOLDS(page("Task"), "✓ Only the queue may change");
        VERIFY_HOLDS(page("Task"), "In marking they count from your teacher's copy");
    }

    void aPredictionRunsNothingUntrusted() {
        launch(teachersLesson());
        predict("64");
        QVERIFY(!m_window->runs().lastRun().report);
        click("Trust and run");
        settle();
        QCOMPARE(textOf("Outcome"), "Enqueue refused");
    }

    void anEditOfTheRangeChangesNothingElse() {
        launch(teachersLesson({{R"(["queue"])", R"(["launch"])"}}));
        click("Trust");
        predict("64");
        showTab("Arguments");
        enter("Global size", "2");
        settle();
        click("Confirm prediction");
        VERIFY_HOLDS(page("Task"), "✓ Only the launch may change");
        enter("Argument fan_out", "2");
        settle();
        QCOMPARE(layer("Enqueue success", 0).at(0), 2 * 2);
    }

    void theWholeCourseCanBeWalkedThrough() {
        launch("lessons/first-child");
        int lessons = 0;
        for (bool hasNext = true; hasNext; ++lessons) {
            const Lesson lesson = m_window->document().state().file.lesson.value();
            predict(QString::fromStdString(lesson.choices[lesson.answer]));
            VERIFY_HOLDS(page("Question"), "Right:");
            click("Confirm prediction");
            VERIFY_HOLDS(page("Task"), "✗");
            click("Solution");
            settle();
            QVERIFY2(page("Task").contains("✓") && !page("Task").contains("✗"), qPrintable(page("Task")));
            hasNext = m_window->findChild<QAbstractButton *>("Next lesson")->isVisible();
            if (hasNext)
                click("Next lesson");
            settle();
        }
        QVERIFY(lessons >= 9);
        QVERIFY(passedLessons().isEmpty());
    }
};

const bool courseAdded = addWindowSuite<TestCourse>("course");

} // namespace enqlab

#include "test_course.moc"
