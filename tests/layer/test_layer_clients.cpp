// Runs the host programs of tests/layer/programs under the layer. tests/layer/README.md has their format.
#include "client_runs.h"

#include <QDir>
#include <QJsonArray>
#include <QProcess>
#include <QRegularExpression>
#include <QTest>

using namespace enqlab::test;

namespace {

struct Clause {
    QString kind;
    QString text;
};

/// The first clause starts the run, and the rest judge it.
using ClientRun = QList<Clause>;

bool isAboutReport(const Clause &clause) {
    return QStringList{"expect", "finding", "absent"}.contains(clause.kind);
}

QList<ClientRun> runsIn(const QString &source) {
    static const QRegularExpression line(
        R"(^(?://|#) (exec|alone|both|prints|says|status|expect|finding|absent|needs): ?(.*?)\s*$)",
        QRegularExpression::MultilineOption);
    QList<ClientRun> runs;
    for (const auto &match : line.globalMatch(source)) {
        if (runs.isEmpty() || QStringList{"exec", "alone", "both"}.contains(match.captured(1)))
            runs.emplaceBack();
        runs.last().append({match.captured(1), match.captured(2)});
    }
    for (qsizetype at = 0; at < runs.size(); ++at) {
        if (runs[at].first().kind != "both")
            continue;
        runs.insert(at, ClientRun(runs[at]));
        runs[at].first() = {"exec", "-- " + runs[at].first().text};
        runs[at + 1].first().kind = "alone";
        runs[at + 1].removeIf(isAboutReport);
    }
    return runs;
}

template <typename Test>
bool anyFinding(const CliAnswer &answer, Test test) {
    const QJsonArray findings = answer.at("findings").toArray();
    return std::any_of(findings.begin(), findings.end(), test);
}

/// `ID` or `ID LINE`.
bool hasFinding(const CliAnswer &answer, const QString &text) {
    return anyFinding(answer, [&](const QJsonValue &finding) {
        const QString id = finding["id"].toString();
        return text == id || text == id + ' ' + QString::number(finding["line"].toInt());
    });
}

QStringList faultsOf(const ClientRun &run, const CliAnswer &answer) {
    QStringList faults;
    const QStringList lines = answer.out.split('\n');
    qsizetype nextLine = 0;
    int status = 0;
    for (const auto &[kind, text] : run) {
        if (kind == "status") {
            status = text.toInt();
        } else if (kind == "prints") {
            const qsizetype found = lines.indexOf(text, nextLine);
            nextLine = std::max(nextLine, found + 1);
            if (found < 0)
                faults << "did not print: " + text;
        } else if (kind == "says" && !answer.err.simplified().contains(text)) {
            faults << "did not say: " + text;
        } else if ((kind == "finding" || kind == "absent") && hasFinding(answer, text) != (kind == "finding")) {
            faults << (kind == "finding" ? "no finding " : "wrong finding ") + text;
        } else if (kind == "expect") {
            const QString path = text.section(" = ", 0, 0);
            const QString wanted = text.section(" = ", 1);
            if (QJsonDocument::fromJson('[' + wanted.toUtf8() + ']').array() != QJsonArray{answer.at(path)})
                faults << path + " is " + answer.text(path).left(300) + ", not " + wanted;
        }
    }
    if (answer.status != status)
        faults << QString("exit status %1, not %2").arg(answer.status).arg(status);
    if (std::ranges::count(run, "finding", &Clause::kind) == 0 &&
        anyFinding(answer, [](const QJsonValue &finding) { return finding["severity"] == "error"; }))
        faults << "there is an error, but the run names no finding";
    return faults;
}

CliAnswer start(const QFileInfo &source, const Clause &clause) {
    const QStringList program = source.suffix() == "py" ? QStringList{ENQLAB_PYTHON, source.filePath()}
                                                        : QStringList{clientPath(source.baseName())};
    const QStringList words = QProcess::splitCommand(QString(clause.text).replace('\'', '"'));
    const QStringList variables = source.suffix() == "py" ? variablesForSystemPrograms() : QStringList();
    if (clause.kind == "alone")
        return runWithLayers(variables + program + words);
    const qsizetype flags = words.contains("--") ? words.indexOf("--") : words.size();
    return runUnderExec(words.first(flags), program + words.mid(flags + 1), variables);
}

bool deviceHas(const QString &ability) {
    static const QStringList abilities = runProgram(clientPath("offer"), {"abilities"}).out.split('\n');
    return abilities.contains(ability);
}

} // namespace

class TestLayerClients : public QObject {
    Q_OBJECT

private slots:
    void runs_data() {
        QTest::addColumn<QFileInfo>("source");
        QTest::addColumn<ClientRun>("run");
        const QDir folder(ENQLAB_TEST_DIR "/layer/programs");
        const QRegularExpression wanted(qEnvironmentVariable("ENQLAB_CASES"));
        const QStringList names = folder.entryList({"*.c", "*.cpp", "*.py"}, QDir::Files).filter(wanted);
        QVERIFY2(!names.isEmpty(), "ENQLAB_CASES matches no program");
        for (const QString &name : names) {
            QFile file(folder.filePath(name));
            QVERIFY(file.open(QIODevice::ReadOnly));
            const auto runs = runsIn(QString::fromUtf8(file.readAll()));
            QVERIFY2(!runs.isEmpty(), qPrintable(name + " has no run"));
            for (int i = 0; i < runs.size(); ++i)
                QTest::addRow("%s:%d", qPrintable(name), i + 1) << QFileInfo(file) << runs[i];
        }
    }

    void runs() {
        QFETCH(QFileInfo, source);
        QFETCH(ClientRun, run);
        for (const auto &[kind, text] : run)
            if (kind == "needs" && !deviceHas(text))
                QSKIP(qPrintable("This device or build lacks " + text));
        const CliAnswer answer = start(source, run.first());
        const QStringList faults = faultsOf(run, answer);
        if (!faults.isEmpty())
            qWarning().noquote() << run.first().kind << run.first().text << '\n'
                                 << answer.out.left(3000) << answer.err.left(3000);
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join("; ")));
    }

    void judgeFailsWhatIsWrong_data() {
        QTest::addColumn<QString>("clauses");
        QTest::addColumn<bool>("hold");
        QTest::newRow("right lines") << "prints: one\n// prints: two" << true;
        QTest::newRow("wrong order") << "prints: two\n// prints: one" << false;
        QTest::newRow("part of a line") << "prints: on" << false;
        QTest::newRow("broken line") << "says: very slow" << true;
        QTest::newRow("not said") << "says: fast" << false;
        QTest::newRow("wrong status") << "status: 1" << false;
        QTest::newRow("right value") << "expect: calls = 3" << true;
        QTest::newRow("wrong value") << "expect: calls = 4" << false;
        QTest::newRow("right line") << "finding: slow 7" << true;
        QTest::newRow("wrong line") << "finding: slow 8" << false;
        QTest::newRow("not absent") << "absent: slow" << false;
    }

    void judgeFailsWhatIsWrong() {
        QFETCH(QString, clauses);
        QFETCH(bool, hold);
        const QByteArray report = R"({"calls": 3, "findings": [{"id": "slow", "line": 7}]})";
        const CliAnswer answer{0, "one\ntwo\n", "very\n  slow", QJsonDocument::fromJson(report).object()};
        QCOMPARE(faultsOf(runsIn("// exec:\n// " + clauses).first(), answer).isEmpty(), hold);
    }
};

QTEST_GUILESS_MAIN(TestLayerClients)
#include "test_layer_clients.moc"
