#include "tests/ui/window_driver.h"

#include "formats/files.h"
#include "ui/models/preferences.h"

#include <QLabel>
#include <QTemporaryDir>

namespace enqlab {

class TestFiles : public WindowDriver {
    Q_OBJECT

    QString write(const QString &name, const QString &text) {
        QDir().mkpath(QFileInfo(m_folder.filePath(name)).path());
        writeAtomically(m_folder.filePath(name).toStdString(), text.toStdString());
        return m_folder.filePath(name);
    }

    QTemporaryDir m_folder;

private slots:
    void aSavedExperimentRunsAgainWithoutAsking() {
        launch();
        enter("Fan-out value", "5");
        expectFileDialog(m_folder.filePath("my trée"));
        trigger("Save");
        const QString path = m_folder.filePath("my trée.enqlab");
        QCOMPARE(recentFiles(), QStringList{path});
        QVERIFY(!m_window->isWindowModified());

        launch(path);
        QCOMPARE(layer("Enqueue success", 0), (Counts{5, 10, 10, 5, 1, 0}));
    }

    void aStrangersFileWaitsAndSaysWhatItReads() {
        write("data.csv", "3\n4\n");
        const QString path =
            write("stranger.enqlab", "format = 1\nbuild-options = '-DK=2'\narguments.out = '@data.csv'\n"
                                     "launch.global = [1]\nsource.name = 'k.cl'\n"
                                     "source.text = 'kernel void k(global int *out) { *out *= K; }'\n");
        launch(path);
        QVERIFY(!m_window->runs().lastRun().report);
        QVERIFY(!action("Will it run elsewhere?")->isEnabled());
        const QString question = find<QWidget>("Waiting for Run")->findChild<QLabel *>()->text();
        VERIFY_HOLDS(question, "data.csv");
        VERIFY_HOLDS(question, "-DK=2");
        click("Trust and run");
        settle();
        showTab("Buffers");
        QVERIFY(tableRows("Buffer values").at(0).startsWith("6|4|"));

        launch(path);
        QCOMPARE(textOf("Outcome"), "Completed");
    }

    void savingElsewhereTakesHeadersAndFindsData() {
        write("here/factor.h", "#define FACTOR 5\n");
        write("here/data.csv", "3\n");
        launch(write("here/k.cl", "#include \"factor.h\"\nkernel void k(global int *out) { *out *= FACTOR; }\n"));
        showTab("Arguments");
        enter("Global size", "1");
        enter("Argument out", "@data.csv");
        click("Trust and run");
        settle();
        expectFileDialog(m_folder.filePath("moved.enqlab"));
        trigger("Save as");
        QVERIFY(QFile::remove(m_folder.filePath("here/factor.h")));

        launch(m_folder.filePath("moved.enqlab"));
        showTab("Buffers");
        QVERIFY(tableRows("Buffer values").at(0).startsWith("15|"));
    }

    void closingAsksAboutUnsavedWork() {
        const QString path = write("edited.cl", spawnKernel);
        launch(path);
        QTest::keyClicks(editor(), "/**/");
        QVERIFY(m_window->isWindowModified());
        expectQuestion("Cancel");
        QVERIFY(!m_window->close());
        VERIFY_HOLDS(m_lastQuestion, "edited.cl");
        QCOMPARE(readText(path.toStdString()), spawnKernel.toStdString());

        expectQuestion("Save");
        QVERIFY(m_window->close());
        QCOMPARE(readText(path.toStdString()), "/**/" + spawnKernel.toStdString());
    }

    void settingsThatAKernelFileCannotHoldAreNotLost() {
        launch(write("plain.cl", spawnKernel));
        enter("Fan-out value", "9");
        trigger("Save");
        QVERIFY(m_window->isWindowModified());
        expectQuestion("Save");
        expectFileDialog(m_folder.filePath("plain.enqlab"));
        QVERIFY(m_window->close());
        QCOMPARE(loadExperiment(m_folder.filePath("plain.enqlab").toStdString()).fanOut.value, 9);
    }

    void playingWithAnExampleIsNoUnsavedWork() {
        launch();
        drag("Fan-out", 9);
        QVERIFY(m_window->close());
    }

    void aDamagedFileIsNamedAndTheWorkStays() {
        launch();
        const Experiment before = experiment();
        expectFileDialog(write("bad.enqlab", "format = 1\ncolour = 3\n[source]\nname = 'k.cl'\ntext = ''\n"));
        expectQuestion("Ok");
        trigger("Open");
        VERIFY_HOLDS(m_lastQuestion, "colour");
        QVERIFY(experiment() == before);
    }

    void aFailedSaveIsSaidAndStaysUnsaved() {
        launch(write("gone/k.cl", spawnKernel));
        QTest::keyClicks(editor(), " ");
        QVERIFY(QDir(m_folder.filePath("gone")).removeRecursively());
        expectQuestion("Ok");
        trigger("Save");
        VERIFY_HOLDS(m_lastQuestion, "could not be saved");
        QVERIFY(m_window->isWindowModified());
    }

    void exportsHoldTheRun_data() {
        QTest::addColumn<QString>("entry");
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("holds");
        QTest::newRow("reproducer") << "Reproducer for a vendor" << "out.cpp" << "clCreateCommandQueueWithProperties";
        QTest::newRow("picture") << "Charts as a picture" << "out.png" << "IHDR";
        QTest::newRow("data") << "Charts' data" << "out.csv" << "3,165,0";
        QTest::newRow("trace") << "Trace for Perfetto" << "out.json" << "traceEvents";
    }

    void exportsHoldTheRun() {
        QFETCH(QString, entry);
        QFETCH(QString, name);
        QFETCH(QString, holds);
        launch();
        expectFileDialog(m_folder.filePath("out"));
        trigger(entry);
        QVERIFY(readBytes(m_folder.filePath(name).toStdString()).find(holds.toStdString()) != std::string::npos);
    }
};

const bool filesAdded = addWindowSuite<TestFiles>("files");

} // namespace enqlab

#include "test_files.moc"
