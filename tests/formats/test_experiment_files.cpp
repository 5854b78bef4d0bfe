#include "formats/experiment_file.h"
#include "formats/files.h"
#include "formats/gallery.h"
#include "helpers.h"
#include "settings/build_options.h"
#include "settings/device_choice.h"
#include "text/strings.h"
#include "text/wording.h"
#include "values/names.h"

#include <QTemporaryDir>
#include <QTest>

#include <sys/resource.h>

#include <csignal>

using namespace enqlab;
using namespace enqlab::test;

namespace {

const std::filesystem::path firstFormat = ENQLAB_TEST_DIR "/formats/samples/format-1.enqlab";

} // namespace

class TestExperimentFiles : public QObject {
    Q_OBJECT

private slots:
    void theFirstFormatStillOpens() {
        const Experiment experiment = loadExperiment(firstFormat);
        QCOMPARE(experiment.title, "Zähler");
        QCOMPARE(experiment.root.kernel, "count");
        QCOMPARE(sizesText(experiment.root.range.global), "4");
        QCOMPARE(experiment.before.at(0).kernel, "clear");
        QCOMPARE(experiment.arguments.at("step"), "2");
        QCOMPARE(experiment.queue.sizeBytes.value(), 16384U);
        QVERIFY(experiment.queue.deviceProperties.profiling);
        QCOMPARE(experiment.fanOut.value.value(), 3);
        QCOMPARE(experiment.headers.at(0).text, "#define START 100\n");
        QCOMPARE(experiment.checks.at(0).expected.at(0), 124.0);
    }

    void everyBundledFileSurvivesASave() {
        auto entries = gallery();
        QVERIFY(entries.size() >= 3);
        entries.push_back({.path = firstFormat});
        for (const auto &entry : entries) {
            ExperimentFile file = loadExperimentFile(entry.path);
            file.namedFiles.clear(); // A saved file holds their text itself.
            QVERIFY2(experimentFromToml(experimentToToml(file), entry.path) == file, entry.path.c_str());
        }
    }

    void anyTextSurvivesASave() {
        for (const char *text : {"", "\n\n", "'''", "a\n'''\n\"\"\"\\", "ends with'\n'", "tab\t\x01\r\n",
                                 "#define A \\\n  1", "ü 漢 😀\n"}) {
            const Experiment experiment{.title = text,
                                        .source = {"k.cl", text},
                                        .directory = "/",
                                        .arguments = {{"a b.c", std::string("1") + text}}};
            QVERIFY2(experimentFromToml(experimentToToml(experiment), "/k.enqlab").experiment == experiment, text);
        }
    }

    void aWindowsEditorChangesNothing() {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("mein Versuch.ENQLAB").toStdString();
        writeAtomically(path, "\uFEFF" + replacedAll(readBytes(firstFormat), "\n", "\r\n"));
        QCOMPARE(experimentToToml(loadExperimentFile(path)), experimentToToml(loadExperimentFile(firstFormat)));
    }

    void faultsAreNamed_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        QTest::newRow("newer") << "format = 2\nnovelty = 1" << "format 2";
        QTest::newRow("no format") << "title = 'x'" << "format = 1";
        QTest::newRow("unknown key") << "format = 1\n[queue]\nsise = 1" << "sise";
        QTest::newRow("environment") << "format = 1\n[environment]\nLD_PRELOAD = 'x'" << "environment";
        QTest::newRow("wrong type") << "format = 1\ntimeout = true" << "line 2";
        QTest::newRow("negative") << "format = 1\nrepeat = -1" << "repeat";
        QTest::newRow("syntax") << "format = 1\n\ntitle = “x”" << "line 3";
        QTest::newRow("accent in a key") << "format = 1\ngröße = 1" << "line 2";
        QTest::newRow("ideographic comma") << "format = 1\nrepeat = 1、" << "line 2";
        QTest::newRow("wrong name") << "format = 1\nengine = 'fast'" << "portable, native";
        QTest::newRow("in a variation") << "format = 1\n[[variation]]\nname = 'a'\nqueue.sise = 1" << "sise";

        const QString parts = QString("a.").repeated(50'000) + 'a';
        const QString limit = "line 2: dotted keys, lists and tables are nested more deeply than the limit of 64";
        const auto deep = [&](const char *name, const QString &line) {
            QTest::newRow(name) << "format = 1\n" + line << limit;
        };
        deep("dotted key", parts + " = 1");
        deep("quoted parts", QString("'#' . \"\\\"\" . ").repeated(25'000) + "a = 1");
        deep("heading", '[' + parts + ']');
        deep("heading of a list", "[[" + parts + "]]");
        deep("key in an inline table", "a = [1.5, { b = \"\"\"x\"\"\"\", " + parts + " = 1 }]");
        deep("lists", "a = " + QString(50'000, '['));
        deep("inline tables", "a = " + QString("{a = ").repeated(50'000));
        deep("both at once", "a = " + ('{' + parts.left(61) + " = ").repeated(30) + '1' + QString(30, '}'));
    }

    void faultsAreNamed() {
        QFETCH(QString, text);
        QFETCH(QString, message);
        const QString answer =
            answerOf([&] { return experimentFromToml(text.toStdString() + "\n[source]\ntext = ''", "k.enqlab").page; });
        QVERIFY2(meets(answer, "error: " + message), qPrintable(answer));
    }

    void dotsAndBracketsThatNestNothingMeetNoLimit() {
        const std::string many = std::string(200, '.') + std::string(200, '[');
        const std::string numbers = joinedWith(std::vector<std::string>(200, "[0.5, 1.5]"));
        const ExperimentFile file =
            experimentFromToml("format = 1 # " + many + "\ntitle = \"\\\"" + many + "\"\narguments.a = [" + numbers +
                                   "]\nsource.text = '''\n''" + many + "''''",
                               "k.enqlab");
        QCOMPARE(file.experiment.source.text, "''" + many + '\'');
    }

    void aFixChangesOnlyWhatItNames() {
        const ExperimentFile file = loadExperimentFile(firstFormat);
        Experiment expected = file.experiment;
        expected.queue.sizeBytes = 1 << 20;
        expected.checks.clear();
        expected.source.text = replacedAll(expected.source.text, "= START", "= 0");
        const Experiment fixed = applyVariation(file.experiment, *fixOf(file));
        QVERIFY(fixed == expected);
        QVERIFY(meets(answerOf([&] { return applyVariation(fixed, *fixOf(file)).title; }), "error: not in the source"));
    }

    void aMovedExperimentStillFindsItsFiles() {
        for (const std::string profile : {"mine.TOML", "profiles/mine"}) {
            Experiment experiment{.directory = "/course", .arguments = {{"in", "2x2:@in.csv"}}, .profile = profile};
            moveExperiment(experiment, "/course/week 1");
            QCOMPARE(experiment.profile, "../" + profile);
            QCOMPARE(experiment.arguments.at("in"), "2x2:@../in.csv");
        }
    }

    void aFullDiskKeepsTheOldFile() {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("work.enqlab").toStdString();
        writeAtomically(path, "old");
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit tight{16, usual.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &tight);
        const QString answer = answerOf([&] {
            writeAtomically(path, std::string(4096, 'n'));
            return std::string();
        });
        setrlimit(RLIMIT_FSIZE, &usual);
        QVERIFY2(meets(answer, "error: cannot write"), qPrintable(answer));
        QCOMPARE(readBytes(path), "old");
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden).size(), 1);
    }

    void anEndlessFileMeetsTheLimit() {
        QVERIFY(meets(answerOf([] { return loadExperiment("/dev/zero").title; }), "error: limit of 16 MiB"));
    }

    void sizesAreReadAsPeopleTypeThem() {
        QCOMPARE(parseByteSize("256k"), 262144U);
        QCOMPARE(parseByteSize("1.5 MiB"), 1572864U);
        QCOMPARE(sizesText(parseSizes("64 × 32")), "64,32");
        for (const char *doubtful : {"16.384", "16,384", "-1", "", "1T"})
            QVERIFY_THROWS_EXCEPTION(InputError, static_cast<void>(parseByteSize(doubtful)));
        QVERIFY_THROWS_EXCEPTION(InputError, static_cast<void>(parseSizes("1,000")));
    }

    void buildOptionsAreSorted() {
        const auto [options, vendor, findings] =
            parseBuildOptions(R"(-g -D A=1 -DB -I "my folder" -cl-std=CL3.0 -cl-mad-enable -cl-nv-verbose)");
        QVERIFY(findings.empty());
        QVERIFY(options == (BuildOptions{.defines = {"A=1", "B"},
                                         .includeDirectories = {"my folder"},
                                         .standard = "CL3.0",
                                         .debug = true,
                                         .others = {"-cl-mad-enable"}}));
        QCOMPARE(joinedWith(vendor), "-cl-nv-verbose");
    }

    void otherBuildOptionsAreRefused() {
        for (const char *text : {"-fplugin=x.so", "-Xclang -load", "-o file", "@file", "-D", "-cl-std=CL9", "\"open"})
            QCOMPARE(parseBuildOptions(text).findings.at(0).failedCall.value().code, -43);
        QCOMPARE(parseBuildOptions("–g").findings.at(0).id, "typographic-character");
    }

    void devicesAreChosenByIndexOrName() {
        const std::vector<Device> devices{
            {.index = 0, .platform = "NVIDIA CUDA", .name = "GTX 1080", .kind = DeviceKind::Gpu},
            {.index = 1, .platform = "Portable Computing Language", .name = "Intel Xeon", .kind = DeviceKind::Cpu},
            {.index = 2,
             .platform = "Intel(R) OpenCL",
             .name = "Xeon",
             .kind = DeviceKind::Cpu,
             .reportsDeviceEnqueue = true}};
        QCOMPARE(chooseDevice(devices, "").index, 1U);
        QCOMPARE(chooseDevice(devices, "", EngineKind::Native).index, 2U);
        QCOMPARE(chooseDevice(devices, "INTEL").index, 2U);
        QCOMPARE(chooseDevice(devices, "1080").index, 0U);
        QCOMPARE(chooseDevice(devices, "1").index, 1U);
        QVERIFY(meets(answerOf([&] { return chooseDevice(devices, "8").name; }), "error: 0  GTX 1080"));
    }
};

QTEST_GUILESS_MAIN(TestExperimentFiles)
#include "test_experiment_files.moc"
