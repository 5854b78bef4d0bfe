#include "diagnosis/decoder.h"
#include "formats/files.h"
#include "model/installation.h"

#include <QDirIterator>
#include <QRegularExpression>
#include <QTest>

using namespace enqlab;

class DecoderTest : public QObject {
    Q_OBJECT
private slots:
    void catalogueHasEveryErrorOfTheHeaders() {
        const QRegularExpression definition(R"(#define\s+(CL_\w+)\s+(-\d+)\s)");
        int count = 0;
        for (QDirIterator header(OPENCL_INCLUDE_DIR "/CL", {"cl.h", "cl_[egd]*.h", "cl_va*.h"}); header.hasNext();) {
            for (const auto &match :
                 definition.globalMatch(QString::fromStdString(readBytes(header.next().toStdString())))) {
                // Negative, but no error codes.
                if (match.captured(1).contains(QRegularExpression("^CL_BUILD_(NONE|ERROR|IN_PROGRESS)$|_LIST_END_")))
                    continue;
                const auto matches = explain(match.captured(1).toStdString());
                QVERIFY2(!matches.empty() && matches[0].code == match.captured(2).toInt(),
                         qPrintable(match.captured()));
                ++count;
            }
        }
        QVERIFY(count > 80);
    }

    void catalogueRefersOnlyToWhatExists() {
        for (const ErrorCode &code : catalogue().codes) {
            QVERIFY2(!code.meaning.empty(), code.name.c_str());
            for (const CauseOfCode &cause : code.causes)
                QVERIFY2(findCause(cause.id), cause.id.c_str());
        }
        for (const KnownMessage &message : catalogue().messages)
            for (const std::string &cause : message.causes)
                QVERIFY2(findCause(cause), cause.c_str());
        for (const Cause &cause : catalogue().causes) {
            QVERIFY2(!cause.title.empty() && !cause.test.empty(), cause.id.c_str());
            QVERIFY2(cause.galleryCase.empty() || exists(dataPath("kernels/" + cause.galleryCase + ".enqlab")),
                     cause.id.c_str());
        }
    }

    void decodes_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("expected");
        const QString rows = QString::fromStdString(readText(ENQLAB_TEST_DIR "/diagnosis/pasted_errors.txt"));
        for (const QString &row : rows.split('\n', Qt::SkipEmptyParts).mid(1))
            QTest::newRow(qPrintable(row)) << row.section(" => ", 0, 0).replace("\\n", "\n") << row.section(" => ", 1);
    }

    void decodes() {
        QFETCH(QString, text);
        QFETCH(QString, expected);
        const auto matches = explain(text.toStdString());
        std::string found = "nothing";
        if (!matches.empty()) {
            const ErrorMatch &first = matches.front();
            const std::string cause = first.causes.empty() ? "-" : first.causes.front().id;
            found = (first.code ? std::to_string(*first.code) : "-") + ' ' + first.call.value_or("-") + ' ' +
                    (expected.endsWith('*') ? "*" : cause);
        }
        QCOMPARE(QString::fromStdString(found), expected);
    }

    void theCallDecidesWhoseCodeItIs() {
        QCOMPARE(explain("clSetKernelArg -51").at(0).name, "CL_INVALID_ARG_SIZE");
        QCOMPARE(explain("enqueue_kernel -51").at(0).name, "CLK_INVALID_ARG_SIZE");
        QCOMPARE(explain("-777").at(0).name, "unknown");
    }

    void aLogGivesEachErrorOnceAndTheFirstFirst() {
        const auto matches = explain("clBuildProgram: -11\r\nclCreateKernel: -45\r\nclCreateKernel: -45\r\n");
        QCOMPARE(matches.size(), 2U);
        QCOMPARE(matches[0].code, -11);
        QCOMPARE(matches[1].code, -45);
    }
};

QTEST_GUILESS_MAIN(DecoderTest)
#include "test_decoder.moc"
