#include "tests/ui/window_driver.h"

#include "tests/ui/cut_text.h"
#include "ui/layouts/panel.h"
#include "ui/layouts/workspace.h"
#include "ui/models/report_text.h"

#include <QAbstractButton>
#include <QApplication>
#include <QChartView>
#include <QComboBox>
#include <QLabel>
#include <QPlainTextEdit>
#include <QScreen>
#include <QSettings>
#include <QSlider>
#include <QTreeWidget>

namespace enqlab {

class TestLayouts : public WindowDriver {
    Q_OBJECT

    QStringList panelsInView() const {
        QCoreApplication::processEvents();
        QStringList titles;
        for (const Panel *each : m_window->findChildren<Panel *>())
            if (each->isInView())
                titles << each->windowTitle();
        titles.sort();
        return titles;
    }

    QMap<QString, QRect> places() const {
        QMap<QString, QRect> all;
        for (const QString &title : panelsInView())
            all[title] = panel(title)->geometry();
        return all;
    }

    QString layoutName() {
        for (const char *name : {"Explore", "Learn", "Present"})
            if (find<QAbstractButton>(name)->isChecked())
                return name;
        return {};
    }

    void press(const QKeySequence &keys) {
        QTest::keySequence(QApplication::focusWidget(), keys);
        QCoreApplication::processEvents();
    }

    void restart(const QString &name = {}) {
        QVERIFY(m_window->close());
        m_window.reset();
        launch(name);
    }

    void openFromGallery(const QString &title) {
        showTab("Gallery");
        auto *tree = find<QTreeWidget>("Gallery");
        tree->setCurrentItem(tree->findItems(title, Qt::MatchRecursive | Qt::MatchStartsWith).at(0));
        QTest::keyClick(tree, Qt::Key_Return);
        settle();
    }

    void dragLeftEdgeOf(const QString &title, int distance) {
        const QRect place = panel(title)->geometry();
        const QPoint from(place.left() - 2, place.center().y());
        QTest::mousePress(m_window.get(), Qt::LeftButton, {}, from);
        QTest::mouseMove(m_window.get(), from + QPoint(distance, 0));
        waitFor([&] { return panel(title)->x() != place.x(); }, "the separator to move");
        QTest::mouseRelease(m_window.get(), Qt::LeftButton, {}, from + QPoint(distance, 0));
    }

private slots:
    void eachResultIsAPanelAndTheyStartAsTabs() {
        launch("forum/queue-fills-up");
        QCOMPARE(layoutName(), "Explore");
        QCOMPARE(panelsInView(), (QStringList{"Charts", "Diagnosis", "Gallery", "Page", "Settings"}));
        const QPoint corner = panel("Diagnosis")->pos();
        for (const char *title : {"Launches", "Buffers", "Sweep", "History", "Host calls", "Build log", "Output"}) {
            showTab(title);
            QVERIFY(!panel("Diagnosis")->isInView());
            QCOMPARE(panel(title)->pos(), corner);
        }
    }

    void aPanelOutOfViewIsFilledOnlyWhenItComesIntoView() {
        launchWith("kernel void k(global int *out) { printf(\"first\\n\"); }");
        const auto *output = m_window->findChild<QPlainTextEdit *>("Output");
        QCOMPARE(output->toPlainText(), "");
        QVERIFY(!panel("Output")->mark().isNull());
        showTab("Output");
        QCOMPARE(output->toPlainText(), "first\n");

        click("Collapse Output");
        click("Close Charts");
        pasteOver(spawnKernel);
        settle();
        QCOMPARE(output->toPlainText(), "first\n");
        QVERIFY(m_window->findChild<StackedChart *>("Enqueue success")->content().columns.empty());
        click("Expand Output");
        QCOMPARE(output->toPlainText(), "");
        trigger("Charts");
        QVERIFY(!chart("Enqueue success").columns.empty());
    }

    void collapsedTabsGiveTheirRoomAndComeBackTogether() {
        launch();
        showTab("Launches");
        for (const bool byHand : {false, true}) {
            if (byHand)
                dragLeftEdgeOf("Charts", -70);
            const auto before = places();
            const QSize source = editor()->size();
            for (const char *title : {"Launches", "Gallery", "Settings"})
                click(QString("Collapse ") + title);
            QCOMPARE(panelsInView(), (QStringList{"Charts", "Page"}));
            QVERIFY(editor()->height() > source.height() + 150 && editor()->width() > source.width() + 200);
            QVERIFY(isShown("Expand Diagnosis"));
            QCOMPARE(cutTextIn(*m_window).filter("Expand"), QStringList());
            for (const char *title : {"Settings", "Gallery", "Launches"})
                click(QString("Expand ") + title);
            QCOMPARE(places(), before);
            QVERIFY(!isShown("Expand Diagnosis"));
        }
    }

    void aPanelOrTheEditorIsMaximisedAndRestored() {
        launch();
        showTab("Launches");
        for (const bool byHand : {false, true}) {
            if (byHand)
                dragLeftEdgeOf("Charts", -70);
            const auto before = places();
            for (const QString &title : before.keys()) {
                click("Maximise " + title);
                QCOMPARE(panelsInView(), QStringList{title});
                QVERIFY(panel(title)->width() > m_window->width() - 10);
                QVERIFY(panel(title)->height() > m_window->height() - 110);
                press(Qt::Key_Escape);
                QCOMPARE(places(), before);
            }
            editor()->setFocus();
            press(Qt::Key_F11);
            QCOMPARE(panelsInView(), QStringList());
            press(Qt::Key_F11);
            QCOMPARE(places(), before);
        }
        const auto before = places();
        click("Maximise Charts");
        restart();
        QCOMPARE(places().value("Charts"), before.value("Charts"));
    }

    void aFloatingPanelFollowsRunsAndGetsTheWindowsKeys() {
        launch();
        click("Run on change");
        const QRect docked = panel("Charts")->geometry();
        click("Float Charts");
        QVERIFY(panel("Charts")->isWindow());
        const Counts before = layer("Enqueue success", 0);
        enter("Fan-out value", "4");
        panel("Charts")->takeFocus();
        waitFor([this] { return QApplication::activeWindow() == panel("Charts"); }, "the panel to be active");
        press(Qt::Key_F5);
        settle();
        QVERIFY(layer("Enqueue success", 0) != before);
        click("Float Charts");
        QCOMPARE(m_window->dockWidgetArea(panel("Charts")), Qt::RightDockWidgetArea);
        QVERIFY(!panel("Charts")->isWindow());
        QCOMPARE(places().value("Charts").topLeft(), docked.topLeft());
    }

    void aPanelIsDraggedToAnotherSide() {
        launch();
        showTab("Launches");
        QWidget *title = panel("Launches")->titleBarWidget();
        const QPoint target = panel("Gallery")->mapToGlobal(panel("Gallery")->rect().center());
        const QPoint start = title->mapToGlobal(QPoint(30, 8));
        QTest::mousePress(title, Qt::LeftButton, {}, title->mapFromGlobal(start));
        for (int step = 1; step <= 10; ++step) {
            QTest::mouseMove(title, title->mapFromGlobal(start + ((target - start) * step / 10)));
            QCoreApplication::processEvents();
        }
        QTest::mouseRelease(title, Qt::LeftButton, {}, title->mapFromGlobal(target));
        QTest::qWait(0); // Qt 6.11 docks it only when it handles events.
        for (const bool restarted : {false, true}) {
            if (restarted)
                restart();
            QVERIFY(!panel("Launches")->isFloating());
            QCOMPARE(m_window->dockWidgetArea(panel("Launches")), Qt::LeftDockWidgetArea);
            QVERIFY(m_window->tabifiedDockWidgets(panel("Gallery")).contains(panel("Launches")));
        }
    }

    void eachLayoutRemembersItsArrangementAndIsResetAlone() {
        launch("forum/queue-fills-up");
        const auto explore = places();
        dragLeftEdgeOf("Charts", -60);
        click("Close Gallery");
        click("Float Page");
        const auto myExplore = places();
        click("Learn");
        const auto learn = places();
        QVERIFY(!panel("Page")->isFloating());
        click("Collapse Settings");
        const auto myLearn = places();
        click("Present");
        const auto present = places();
        dragLeftEdgeOf("Charts", -90);
        const auto myPresent = places();
        QVERIFY(myExplore != explore && myLearn != learn && myPresent != present);

        restart("forum/queue-fills-up");
        QVERIFY(!m_window->isFullScreen());
        QVERIFY(panel("Page")->isFloating());
        QCOMPARE(places().keys(), myExplore.keys());
        QCOMPARE(places().value("Charts"), myExplore.value("Charts"));
        trigger("Reset this layout");
        QCOMPARE(places(), explore);
        for (const auto &[name, mine, usual] : {std::tuple("Learn", myLearn, learn), {"Present", myPresent, present}}) {
            click(name);
            QCOMPARE(places(), mine);
            trigger("Reset this layout");
            // With some fonts the plan is below a panel's least height, which can vary by a line of text.
            const int line = m_window->fontMetrics().height();
            const auto isAboutUsual = [&wanted = usual, line](const QMap<QString, QRect> &panels) {
                return std::ranges::equal(panels, wanted, [line](const QRect &now, const QRect &before) {
                    const QRect loose = before.adjusted(0, -line, 0, line);
                    return loose.contains(now) && now.contains(before.adjusted(0, line, 0, -line));
                });
            };
            QCOMPARE(places().keys(), usual.keys());
            QVERIFY(isAboutUsual(places()) && !isAboutUsual(mine));
        }
    }

    void aDamagedArrangementGivesTheUsualOne() {
        launch();
        const auto usual = places();
        dragLeftEdgeOf("Charts", -60);
        QVERIFY(m_window->close());
        const QString key = "layouts/explore/arrangement";
        const QByteArray good = QSettings().value(key).toByteArray();
        QVERIFY(good.size() > 100);
        for (const QVariant &bad :
             {QVariant(good.left(70)), QVariant(QByteArray(good).replace(40, 8, "\x7f\x7f\x7f\x7f")),
              QVariant("nonsense")}) {
            QSettings().setValue(key, bad);
            QSettings().setValue("layout/window", bad);
            launch();
            QCOMPARE(places(), usual);
        }
    }

    void anArrangementOutlivesNewAndRemovedPanels() {
        const auto visit = [](const QStringList &ids, const std::function<void(QMainWindow &, Workspace &)> &act) {
            QMainWindow window;
            window.setCentralWidget(new QWidget);
            window.resize(1300, 700);
            Workspace workspace(window);
            for (const QString &id : ids)
                workspace.addPanel(id, id, new QWidget);
            window.show();
            workspace.enter(exploreLayout());
            act(window, workspace);
            workspace.save();
        };
        visit({"diagnosis", "charts", "sweep"}, [](QMainWindow &window, Workspace &workspace) {
            window.addDockWidget(Qt::LeftDockWidgetArea, workspace.panels()[0]);
            workspace.close(*workspace.panels()[1]);
        });
        visit({"diagnosis", "charts", "timeline"}, [](QMainWindow &window, Workspace &workspace) {
            const QList<Panel *> &panels = workspace.panels();
            QCOMPARE(window.dockWidgetArea(panels[0]), Qt::LeftDockWidgetArea);
            QVERIFY(panels[0]->isInView() && panels[1]->isHidden() && !panels[2]->isHidden());
            QCOMPARE(window.tabifiedDockWidgets(panels[0]), QList<QDockWidget *>{panels[2]});
        });
    }

    void aLessonOpensInLearnAndAnythingElseLeavesIt() {
        launch();
        const int fullHeight = panel("Settings")->geometry().bottom() - panel("Gallery")->y();
        openFromGallery("Fan-out and overflow");
        QCOMPARE(layoutName(), "Learn");
        QCOMPARE(panelsInView(), (QStringList{"Lesson", "Settings"}));
        QVERIFY(panel("Lesson")->height() > fullHeight - 40);
        QVERIFY(isShown("Device queue size in bytes"));
        QVERIFY(isShown("Behave like")); // The lesson's text names it.
        for (const char *control : {"Engine", "Device", "Run on change", "Fan-out value", "Global size"})
            QVERIFY2(!isShown(control), control);
        trigger("Run");
        settle();
        QCOMPARE(panelsInView(), (QStringList{"Charts", "Diagnosis", "Lesson", "Settings"}));
        QVERIFY(panel("Output")->isHidden());

        click("Explore");
        QVERIFY(isShown("Engine") && isShown("Fan-out value") && panel("Lesson")->isInView());
        click("Learn");
        openFromGallery("Quicksort");
        QCOMPARE(layoutName(), "Explore");
        QVERIFY(isShown("Engine") && panel("Lesson")->isHidden());
    }

    void aCasesPageAndAnExamplesPictureGetRoom() {
        launch();
        const int page = panel("Page")->height();
        openFromGallery("Quadtree");
        QVERIFY(panel("Buffers")->isInView());
        QVERIFY(panel("Buffers")->height() > 280);
        openFromGallery("The build fails with an empty log");
        QVERIFY(panel("Diagnosis")->isInView());
        QVERIFY(panel("Page")->height() > 2 * page);
    }

    void presentFillsTheScreenWithLargeCodeAndCharts() {
        launch();
        const QRect desk = m_window->geometry();
        const auto before = places();
        const int usual = editor()->fontMetrics().height();
        for (const Qt::Key leave : {Qt::Key_Escape, Qt::Key_F9}) {
            editor()->setFocus();
            press(Qt::Key_F9);
            QCOMPARE(layoutName(), "Present");
            QVERIFY(m_window->isFullScreen());
            QCOMPARE(m_window->size(), m_window->screen()->size());
            QVERIFY(editor()->fontInfo().pixelSize() >= 18);
            QVERIFY(editor()->viewport()->width() >= 64 * editor()->fontMetrics().horizontalAdvance('m'));
            for (const char *title : {"Enqueue success", "Queue occupancy"})
                QVERIFY(find<StackedChart>(title)->findChild<QChartView *>()->chart()->plotArea().height() >= 120);
            QVERIFY(find<QSlider>("Fan-out")->width() >= 250);
            press(leave);
            QCOMPARE(layoutName(), "Explore");
            QCOMPARE(m_window->geometry(), desk);
            QCOMPARE(places(), before);
            QCOMPARE(editor()->fontMetrics().height(), usual);
        }
    }

    void aLessonThatIsOpenedInPresentStaysThere() {
        launch();
        click("Present");
        openFromGallery("Fan-out and overflow");
        QCOMPARE(layoutName(), "Present");
        QVERIFY(panel("Lesson")->isInView());
        press(Qt::Key_Escape);
        QCOMPARE(layoutName(), "Learn");
    }

    void playbackKeysWorkFromAnywhereAndLeaveTypingAlone() {
        launch();
        click("Present");
        const auto *generation = find<QSlider>("Generation");
        int expected = generation->maximum();
        press(Qt::Key_PageUp); // A presenter's remote control works at once.
        QCOMPARE(generation->value(), --expected);
        for (QWidget *focused : QWidgetList{editor(), find<QWidget>("Fan-out value"), find<QWidget>("Behave like")}) {
            focused->setFocus();
            press(Qt::CTRL | Qt::Key_Comma);
            QCOMPARE(generation->value(), --expected);
        }
        showTab("Buffers");
        press(Qt::CTRL | Qt::Key_Comma);
        QCOMPARE(generation->value(), --expected);
        const QString speed = m_window->findChild<QComboBox *>("Playback speed")->currentText();
        press(Qt::CTRL | Qt::Key_BracketRight);
        QVERIFY(m_window->findChild<QComboBox *>("Playback speed")->currentText() != speed);
        press(Qt::Key_F7);
        waitFor([&] { return generation->value() > expected; }, "the run to play");

        editor()->setFocus();
        editor()->moveCursor(QTextCursor::Start);
        QTest::keyClicks(editor(), "// a + b - c");
        QVERIFY(editor()->toPlainText().startsWith("// a + b - c"));
    }

    void theKeyboardGoesRoundAllThatIsInView() {
        launch();
        editor()->setFocus();
        QStringList visited;
        for (int stop = 0; stop < panelsInView().size(); ++stop) {
            press(Qt::Key_F6);
            for (const QString &title : panelsInView())
                if (panel(title)->isAncestorOf(QApplication::focusWidget()))
                    visited << title;
        }
        visited.sort();
        QCOMPARE(visited, panelsInView());
        press(Qt::Key_F6);
        QCOMPARE(QApplication::focusWidget()->objectName(), "Device");
        press(Qt::Key_F6);
        QVERIFY(editor()->hasFocus());
    }

    void duringARunTheLastOnesResultsAreGone() {
        launchWith("kernel void k(global volatile int *out, int fan_out) {\n"
                   "    if (fan_out != 7) printf(\"old\\n\");\n"
                   "    while (fan_out == 7 && out[0] != 12345) {}\n"
                   "}\n");
        showTab("Diagnosis");
        VERIFY_HOLDS(diagnosisText(), "Completed");
        showTab("Output");
        QCOMPARE(find<QPlainTextEdit>("Output")->toPlainText(), "old\n");
        const auto before = places();
        enter("Fan-out value", "7");
        waitFor([this] { return textOf("Outcome") != "Completed"; }, "the old outcome to go");
        QCOMPARE(textOf("Outcome"), "Running…");
        QCOMPARE(find<QPlainTextEdit>("Output")->toPlainText(), "");
        QVERIFY(panel("Output")->mark().isNull());
        QCOMPARE(places(), before);
        QVERIFY2(!diagnosisText().contains("Completed"), qPrintable(diagnosisText()));
        trigger("Stop");
        settle();
        QCOMPARE(textOf("Outcome"), "Stopped");
    }

    void nothingMovesWhileASliderIsDragged() {
        launch();
        const auto before = places();
        drag("Fan-out", 14, [&] {
            settle();
            QCOMPARE(places(), before);
        });
        QCOMPARE(textOf("Outcome"), "Enqueue refused");
    }

    void devicesHaveShortNamesThatDiffer() {
        const std::string pocl = "Portable Computing Language";
        const std::vector<Device> devices{
            {.platform = pocl, .name = "pthread-skylake-avx512-Intel(R) Xeon(R) Platinum 8375C CPU @ 2.90GHz"},
            {.platform = pocl, .name = "cpu-znver3-AMD Ryzen 9 5950X 16-Core Processor"},
            {.platform = "Intel(R) OpenCL", .name = "13th Gen Intel(R) Core(TM) i7-1360P"},
            {.platform = "rusticl", .name = "llvmpipe (LLVM 15.0.6, 256 bits)"},
            {.platform = "NVIDIA CUDA", .name = "NVIDIA GeForce RTX 3090"},
            {.platform = "AMD Accelerated Parallel Processing", .name = "gfx1030"},
            {.platform = "NVIDIA CUDA", .name = "NVIDIA GeForce RTX 3090"},
            {.platform = "Oclgrind", .name = "CPU"}};
        QCOMPARE(
            deviceNames(devices),
            (QStringList{"Xeon 8375C (PoCL)", "Ryzen 9 5950X (PoCL)", "Core i7-1360P (Intel)", "llvmpipe (Rusticl)",
                         "RTX 3090 (NVIDIA) #1", "gfx1030 (AMD)", "RTX 3090 (NVIDIA) #2", "CPU (Oclgrind)"}));
        launch();
        const Device &device = *m_window->runs().device();
        VERIFY_HOLDS(find<QComboBox>("Device")->currentText(), shortDeviceName(device));
        VERIFY_HOLDS(find<QComboBox>("Device")->toolTip(), QString::fromStdString(device.name).toHtmlEscaped());
    }
};

const bool layoutsAdded = addWindowSuite<TestLayouts>("layouts");

} // namespace enqlab

#include "test_layouts.moc"
