#include "tests/ui/window_driver.h"

#include <QApplication>
#include <QLineEdit>
#include <QTextBlock>
#include <QTextLayout>
#include <QToolTip>

namespace enqlab {

class TestEditing : public WindowDriver {
    Q_OBJECT

    void type(const QString &text) {
        for (const QChar character : text)
            if (character == '\n')
                QTest::keyClick(editor(), Qt::Key_Return);
            else
                QTest::keyClick(editor(), character.toLatin1());
    }

    QStringList underlined() {
        QStringList words;
        for (const QTextEdit::ExtraSelection &mark : editor()->extraSelections())
            if (mark.format.underlineStyle() == QTextCharFormat::WaveUnderline)
                words << mark.cursor.selectedText();
        return words;
    }

    QColor colourOf(const QString &word) {
        const QTextCursor found = editor()->document()->find(word);
        const int at = found.selectionStart() - found.block().position();
        for (const QTextLayout::FormatRange &range : found.block().layout()->formats())
            if (range.start <= at && at < range.start + range.length)
                return range.format.foreground().color();
        return {};
    }

private slots:
    void aNewDocumentIsNoError() {
        launch();
        trigger("New");
        settle();
        QCOMPARE(textOf("Outcome"), "");
        QCOMPARE(diagnosisText(), "");
        QCOMPARE(chart("Enqueue success").whyEmpty, "There is no kernel yet.");
    }

    void typingIndentsUnderlinesAndRuns() {
        launch();
        trigger("New");
        type("kernel void k(global int *out) {\nout[0] = nope;\n}");
        QCOMPARE(editor()->toPlainText(), "kernel void k(global int *out) {\n    out[0] = nope;\n}");
        settle();
        QCOMPARE(underlined(), QStringList{"nope"});
        QCOMPARE(textOf("Outcome"), "Build failed");

        editor()->setTextCursor(editor()->document()->find("nope"));
        type("42");
        settle();
        QCOMPARE(underlined(), QStringList{});
        showTab("Buffers");
        QVERIFY(tableRows("Buffer values").at(0).startsWith("42|"));
    }

    void enqueueWordsAreHighlightedExceptInComments() {
        launchWith("// ndrange_2D\n" + spawnKernel);
        QVERIFY(colourOf("enqueue_kernel").isValid());
        QCOMPARE(colourOf("^"), colourOf("enqueue_kernel"));
        QCOMPARE(colourOf("ndrange_1D"), colourOf("enqueue_kernel"));
        QVERIFY(colourOf("ndrange_2D") != colourOf("enqueue_kernel"));
        QVERIFY(colourOf("int") != colourOf("enqueue_kernel"));
    }

    void builtInsAreCompletedAndExplained() {
        launch();
        trigger("New");
        editor()->setFocus();
        type("x = enqueue_k");
        QVERIFY(QApplication::activePopupWidget());
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
        QCOMPARE(editor()->toPlainText(), "x = enqueue_kernel");
        QTest::keyClick(editor(), Qt::Key_F1);
        VERIFY_HOLDS(QToolTip::text(), "int enqueue_kernel(queue_t");
    }

    void theKeyboardLeavesTheEditor() {
        launch();
        editor()->setFocus();
        QTest::keyClick(m_window.get(), Qt::Key_F6);
        QCOMPARE(QApplication::focusWidget()->accessibleName(), "Play or pause");
        for (int area = 1; area < 6; ++area)
            QTest::keyClick(m_window.get(), Qt::Key_F6);
        QVERIFY(editor()->hasFocus());
    }

    void bracketsAreMatched() {
        launchWith(spawnKernel);
        QTextCursor cursor(editor()->document());
        cursor.setPosition(static_cast<int>(spawnKernel.indexOf('{')));
        editor()->setTextCursor(cursor);
        const auto marks = editor()->extraSelections();
        QCOMPARE(marks.back().cursor.selectionStart(), spawnKernel.lastIndexOf('}'));
    }

    void replaceAllIsOneStepOfUndo() {
        launchWith(spawnKernel);
        QTest::qWait(1100); // Edits within a second of each other are one step.
        trigger("Replace");
        enter("Find", "fan_out");
        QCOMPARE(editor()->textCursor().selectedText(), "fan_out");
        find<QLineEdit>("Replace with")->setText("children");
        click("Replace all");
        QCOMPARE(editor()->toPlainText(), QString(spawnKernel).replace("fan_out", "children"));
        editor()->setFocus();
        QTest::keySequence(editor(), QKeySequence::Undo);
        QCOMPARE(editor()->toPlainText(), spawnKernel);
    }

    void undoAfterPastingAnotherProgramRestoresItsSettings() {
        launch();
        const Experiment example = experiment();
        pasteOver(spawnKernel);
        settle();
        QVERIFY(experiment().checks.empty());
        QTest::keySequence(editor(), QKeySequence::Undo);
        settle();
        QVERIFY(experiment() == example);
        QCOMPARE(layer("Enqueue success", 0).at(0), 11);
    }

    void aWrappedPasteOffersTheBareKernel_data() {
        QTest::addColumn<QString>("wrapped");
        QTest::newRow("fence") << "```c\n" + spawnKernel + "```\n";
        QTest::newRow("quoted, CRLF") << "> " + spawnKernel.trimmed().replace("\n", "\r\n> ");
        QTest::newRow("C string") << "const char *source =\n\"" + spawnKernel.trimmed().replace("\n", "\\n\"\n\"") +
                                         "\\n\";";
    }

    void aWrappedPasteOffersTheBareKernel() {
        QFETCH(QString, wrapped);
        launch();
        pasteOver(wrapped);
        settle();
        QCOMPARE(textOf("Outcome"), "Build failed");
        click("Use the bare kernel");
        settle();
        QCOMPARE(editor()->toPlainText().trimmed(), spawnKernel.trimmed());
        QCOMPARE(report().root.kernel, "spawn");
        QCOMPARE(textOf("Outcome"), "Completed");
    }

    void nonBreakingSpacesAreKeptAndChangeNothing() {
        const QString fromTheWeb = QString(spawnKernel).replace(' ', QChar::Nbsp);
        launchWith(fromTheWeb);
        QCOMPARE(textOf("Outcome"), "Completed");
        QCOMPARE(experiment().source.text, fromTheWeb.toStdString());
    }

    void zoomAndThemeAreRemembered() {
        launch();
        const qreal usual = editor()->font().pointSizeF();
        trigger("Zoom in");
        trigger("Dark");
        m_window->close();
        applyTheme(Theme::Light);
        launch();
        QCOMPARE(editor()->font().pointSizeF(), usual + 1);
        QVERIFY(isDark(editor()->palette()));
    }

    void everyControlHasANameAndFitsASmallScreen() {
        launch("forum/queue-fills-up");
        QVERIFY(m_window->minimumSizeHint().width() <= 960 && m_window->minimumSizeHint().height() <= 540);
        for (const QWidget *control : m_window->findChildren<QWidget *>()) {
            const bool isInput = control->inherits("QComboBox") || control->inherits("QSlider") ||
                                 control->inherits("QAbstractSpinBox") || control->inherits("QCheckBox");
            QVERIFY2(!isInput || !control->accessibleName().isEmpty(), control->metaObject()->className());
        }
    }
};

const bool editingAdded = addWindowSuite<TestEditing>("editing");

} // namespace enqlab

#include "test_editing.moc"
