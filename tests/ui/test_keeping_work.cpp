#include "tests/ui/window_driver.h"

#include "formats/files.h"
#include "ui/models/journal.h"

#include <QLabel>
#include <QTemporaryDir>

namespace enqlab {

class TestKeepingWork : public WindowDriver {
    Q_OBJECT

    QString write(const QString &text) {
        writeAtomically(m_folder.filePath("k.cl").toStdString(), text.toStdString());
        return m_folder.filePath("k.cl");
    }

    static QFileInfoList entries() { return QDir(Journal::folder()).entryInfoList({"*.json"}); }

    /// Leaves on disk what a kill would, which runs no destructor.
    void killOnceJournalled() {
        waitFor([] { return !entries().isEmpty(); }, "the journal");
        const std::string entry = entries().front().filePath().toStdString();
        const std::string kept = readBytes(entry);
        m_window.reset();
        writeAtomically(entry, kept);
    }

    QString awaitNotice(const QString &name) {
        auto *notice = m_window->findChild<QWidget *>(name);
        waitFor([&] { return notice->isVisible(); }, "a notice");
        return notice->findChild<QLabel *>()->text();
    }

    QTemporaryDir m_folder;

private slots:
    void init() { QDir(Journal::folder()).removeRecursively(); }

    void killedWorkIsOfferedBackUnsaved() {
        const QString path = write(spawnKernel);
        launch(path);
        enter("Fan-out value", "9");
        QTest::keyClicks(editor(), "/* mine */");
        killOnceJournalled();

        expectQuestion("Cancel");
        launch();
        VERIFY_HOLDS(m_lastQuestion, "k.cl");
        expectQuestion("Open");
        launch();
        QCOMPARE(editor()->toPlainText(), "/* mine */" + spawnKernel);
        QCOMPARE(experiment().fanOut.value, 9);
        QCOMPARE(m_window->document().path(), path.toStdString());
        QVERIFY(m_window->isWindowModified());
        QVERIFY(m_window->runs().isHeld());
        QCOMPARE(readText(path.toStdString()), spawnKernel.toStdString());
        QCOMPARE(entries().size(), 1);
    }

    void workOutlivesItsFile() {
        const QString path = write(spawnKernel);
        launch(path);
        QTest::keyClicks(editor(), "/* mine */");
        killOnceJournalled();
        QVERIFY(QFile::remove(path));
        expectQuestion("Open");
        launch();
        QCOMPARE(editor()->toPlainText(), "/* mine */" + spawnKernel);
        QVERIFY(m_window->isWindowModified() && m_window->runs().isHeld());
    }

    void onlyAbandonedAndWholeEntriesAreOffered() {
        launchWith(spawnKernel);
        waitFor([] { return !entries().isEmpty(); }, "the journal");
        QVERIFY(Journal::leftWork().empty());
        killOnceJournalled();
        writeAtomically(Journal::folder().toStdString() + "/damaged.json", "{\"experiment\": \"form");
        QCOMPARE(Journal::leftWork().size(), 1U);
        expectQuestion("Discard");
        launch();
        QVERIFY(Journal::leftWork().empty());
    }

    void savingEmptiesTheJournal() {
        launch(write(spawnKernel));
        QTest::keyClicks(editor(), " ");
        waitFor([] { return !entries().isEmpty(); }, "the journal");
        trigger("Save");
        waitFor([] { return entries().isEmpty(); }, "the entry to go");
        QVERIFY(!m_window->findChild<QWidget *>("Changed on disk")->isVisible());
    }

    void aJournalThatCannotBeWrittenIsSaid() {
        launch();
        QDir().mkpath(QFileInfo(Journal::folder()).path());
        writeAtomically(Journal::folder().toStdString(), "a file in the folder's place");
        QTest::keyClicks(editor(), " ");
        const QString notice = awaitNotice("No recovery copy");
        QVERIFY(QFile::remove(Journal::folder()));
        VERIFY_HOLDS(notice, "cannot be recovered");
    }

    void aChangeOnDiskIsOfferedEachTime() {
        launch(write(spawnKernel));
        for (const QString comment : {"// one\n", "// two\n"}) {
            write(comment + spawnKernel);
            VERIFY_HOLDS(awaitNotice("Changed on disk"), "has changed");
            click("Reload");
            QCOMPARE(editor()->toPlainText(), comment + spawnKernel);
            QVERIFY(m_window->runs().isHeld());
        }
    }

    void savingOverSomeoneElsesChangeAsksFirst() {
        const QString path = write(spawnKernel);
        launch(path);
        QTest::keyClicks(editor(), "/* mine */");
        write("// theirs\n");
        expectQuestion("Cancel");
        trigger("Save");
        QCOMPARE(readText(path.toStdString()), "// theirs\n");
        expectQuestion("Save");
        trigger("Save");
        QVERIFY(readText(path.toStdString()).starts_with("/* mine */"));
    }

    void theLastCopyOfADeletedFileIsNotClosedUnasked() {
        const QString path = write(spawnKernel);
        launch(path);
        QVERIFY(QFile::remove(path));
        VERIFY_HOLDS(awaitNotice("Changed on disk"), "no longer on disk");
        expectQuestion("Save");
        QVERIFY(m_window->close());
        QCOMPARE(readText(path.toStdString()), spawnKernel.toStdString());
    }
};

const bool keepingWorkAdded = addWindowSuite<TestKeepingWork>("keeping_work");

} // namespace enqlab

#include "test_keeping_work.moc"
