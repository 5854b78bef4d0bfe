#include "tests/ui/window_driver.h"

#include "ui/common/theme.h"
#include "ui/editor/count_margin.h"
#include "ui/layouts/panel.h"

#include <QAbstractSpinBox>
#include <QApplication>
#include <QLineEdit>
#include <QScrollBar>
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

    QString markedInLowered(const QString &atCursor) {
        editor()->setTextCursor(editor()->document()->find(atCursor));
        const auto *lowered = find<CodeEditor>("Lowered source");
        QStringList lines;
        for (const QTextEdit::ExtraSelection &mark : lowered->extraSelections())
            if (mark.cursor.selectedText().size() > 1 &&
                lowered->visibleLines().contains(mark.cursor.blockNumber() + 1))
                lines << mark.cursor.selectedText();
        return lines.join('\n');
    }

private slots:
    void aNewDocumentIsNoError() {
        launch();
        find<QWidget>("Fan-out value")->setFocus();
        trigger("New");
        settle();
        QVERIFY(editor()->hasFocus());
        QVERIFY(panel("Diagnosis")->mark().isNull());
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

    void builtInsDoNotLookLikeErrors() {
        launchWith(spawnKernel);
        for (const char *theme : {"Dark", "Light"}) {
            trigger(theme);
            const int error = coloursFor(editor()->palette()).error.hue();
            for (const char *word : {"enqueue_kernel", "CLK_ENQUEUE", "atomic_inc"}) {
                QTRY_VERIFY(colourOf(word).isValid());
                const int apart = std::abs(colourOf(word).hue() - error);
                QVERIFY2(std::min(apart, 360 - apart) > 60, word);
            }
        }
    }

    void commentsAreToggled() {
        const QString source =
            "kernel void k(global int *out) {\n    if (true)\n\n        // é\n        *out = 1;\n}\n";
        launchWith(source);
        QTextCursor lines = editor()->document()->find("(true)");
        lines.setPosition(static_cast<int>(source.indexOf('}')), QTextCursor::KeepAnchor);
        editor()->setTextCursor(lines);
        QTest::keyClick(editor(), Qt::Key_Slash, Qt::ControlModifier);
        QCOMPARE(experiment().source.text,
                 "kernel void k(global int *out) {\n    // if (true)\n\n    //     // é\n    //     *out = 1;\n}\n");
        QTest::keyClick(editor(), Qt::Key_Slash, Qt::ControlModifier);
        QCOMPARE(editor()->toPlainText(), source);
    }

    void aLineIsGoneTo() {
        launchWith(spawnKernel);
        QTimer::singleShot(0, this, [] {
            QWidget *field = QApplication::activeModalWidget()->findChild<QAbstractSpinBox *>();
            QTest::keySequence(field, QKeySequence::SelectAll);
            QTest::keyClick(field, '3');
            QTest::keyClick(field, Qt::Key_Return);
        });
        trigger("Go to line");
        QCOMPARE(editor()->textCursor().position(), spawnKernel.indexOf("out[1]"));
    }

    void theLoweredSourceFollowsTheCursor() {
        launchWith("// Nothing.\n" + spawnKernel);
        trigger("Lowered source");
        VERIFY_HOLDS(markedInLowered("for (int"), "u_i < u_fan_out");
        QVERIFY(!markedInLowered("for (int").contains("(u_out)[1]"));
        VERIFY_HOLDS(markedInLowered("out[1]"), "(u_out)[1]");
        QCOMPARE(markedInLowered("Nothing"), "");
        type("\n\n"); // It has not run since.
        VERIFY_HOLDS(markedInLowered("for (int"), "u_i < u_fan_out");
    }

    void countsHideNoCodeAtAnySize() {
        launchWith(QString(spawnKernel).replace("KERNEL,", "KERNEL, // " + QString(150, 'x')));
        enter("Fan-out value", "5000");
        settle();
        const auto *margin = editor()->findChild<CountMargin *>();
        QVERIFY(margin->counts().at(0).refused > 0);
        for (int step = 0; step < 3; ++step) {
            QVERIFY(margin->width() > 0 && margin->geometry().right() < editor()->viewport()->geometry().left());
            QTextCursor cursor(editor()->document());
            while (cursor.movePosition(QTextCursor::Right)) {
                editor()->setTextCursor(cursor);
                QCOMPARE(editor()->horizontalScrollBar()->value(), 0);
                QVERIFY(editor()->viewport()->rect().contains(editor()->cursorRect().center()));
            }
            for (int zoom = 0; zoom < 6; ++zoom)
                trigger("Zoom in");
        }
        trigger("Usual size");
        QTextCursor row = editor()->document()->find("out[1]");
        row.setPosition(row.selectionStart());
        editor()->setTextCursor(row);
        const int firstRow = editor()->cursorRect().left();
        QTest::keyClick(editor(), Qt::Key_Down);
        QTest::keyClick(editor(), Qt::Key_Home);
        QVERIFY(editor()->textCursor().blockNumber() == 2 && editor()->cursorRect().left() > firstRow);

        trigger("Wrap long lines");
        QTRY_VERIFY(editor()->horizontalScrollBar()->maximum() > 0);
        QVERIFY(margin->geometry().right() < editor()->viewport()->geometry().left());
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
        QVERIFY2(m_window->runs().lastRun().report, qPrintable(diagnosisText()));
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
