// The readers of what people write, paste and keep in files.
#include "damage.h"
#include "diagnosis/decoder.h"
#include "diagnosis/log/oclgrind_log.h"
#include "formats/argument_joins.h"
#include "formats/argument_values.h"
#include "formats/csv_file.h"
#include "formats/data_file_text.h"
#include "formats/expected_result.h"
#include "formats/files.h"
#include "formats/npy_file.h"
#include "formats/png_file.h"
#include "formats/saving.h"
#include "formats/self_test_file.h"
#include "marking/macro_value.h"
#include "mistakes/explanation.h"
#include "model/installation.h"
#include "queue/profile.h"
#include "session/macro_values.h"
#include "session/self_test_cache.h"
#include "settings/build_options.h"
#include "text/strings.h"
#include "unwrapping/pasted_text.h"
#include "values/names.h"

#include <QRegularExpression>
#include <QTemporaryDir>

using namespace enqlab;
using namespace enqlab::test;

namespace {

const std::filesystem::path samples = ENQLAB_TEST_DIR "/formats/samples";

const ValueType structType{
    .kind = ValueType::Kind::Struct,
    .size = 32,
    .members = {
        {.scalar = Scalar::Char, .size = 1, .memberName = "lo"},
        {.kind = ValueType::Kind::Array, .count = 2, .size = 8, .members = {{}}, .memberName = "at", .memberOffset = 4},
        {.kind = ValueType::Kind::Vector,
         .scalar = Scalar::Float,
         .count = 3,
         .size = 16,
         .memberName = "hi",
         .memberOffset = 16}}};
const ValueType real{.scalar = Scalar::Half, .size = 2};

/// Such a count of cells may be allowed, and then takes long to fill.
bool hasLargeCount(const std::string &text) {
    static const QRegularExpression large(R"((?<!\d)\d{5,10}(?!\d))");
    return QString::fromStdString(text).contains(large);
}

std::string bundled(std::string_view name) {
    return readText(dataPath(name));
}

} // namespace

class TestFuzz : public QObject {
    Q_OBJECT

    /// Each is empty at first.
    std::filesystem::path folderNamed(const char *name) {
        const std::filesystem::path folder = m_folder.filePath(name).toStdString();
        std::filesystem::create_directory(folder);
        return folder;
    }

    QTemporaryDir m_folder;

private slots:
    void pastedErrors() {
        fuzz({"2024-03-11 10:42:07 solver.c:118 clSetKernelArg (res = -51)",
              "clFinish failed: out of resources\nstatus 0xFFFFFFFB", "error −54 on RX-580, CLK_DEVICE_QUEUE_FULL",
              "Memory access fault by GPU node-1, err = 4294967291"},
             [](const std::string &text) { return !explain(text).empty(); });
    }

    void pastedReports() {
        const std::string reports = readText(ENQLAB_TEST_DIR "/diagnosis/labelled_reports.tsv");
        const auto lines = splitAt(trimmed(reports), "\n");
        fuzz({lines.begin(), lines.end()}, [](const std::string &text) { return !explain(text).empty(); }, 4);
    }

    void oclgrindsReports() {
        fuzz({"Invalid write of size 4 at global memory address 0x1000000000010\n\tKernel: k\n"
              "\tEntity: Global(4,0,0) Local(0,0,0) Group(4,0,0)\n\tAt line 3 (column 12) of k.cl:\n\t  out[i] = 1;\n"},
             [](const std::string &text) { return !oclgrindReports(text).empty(); });
    }

    void pastedKernels() {
        fuzz({"const char *source =\n  \"kernel void k() {\\n\"\n  \"  printf(\\\"\\x41\\101\\\");\\n}\";",
              "```c\nkernel void k() {}\n```\n", "> 1  kernel void k() {\n> 2  }\n",
              "auto s = R\"x(kernel void k() {})x\";", "s = \"\"\"\nkernel void k() {}\n\"\"\"",
              "@\"kernel void k() { \"\" }\"",
              ("My code:\nkernel void k() {}\n#define N (2 << 3)\nsize_t g[2] = {N, N / 2};\n"
               "q = clCreateCommandQueue(c, d, 2 | 1, 0);\nclEnqueueNDRangeKernel(q, k, 2, 0, g, &g[1], 0, 0, 0);\n"),
              ("import pyopencl as cl\nc = cl.Context()\nprg = cl.Program(c, 'kernel void k() {}').build(['-g'])\n"
               "prg.k(q, (2 ** 3,), None)\n")},
             [](const std::string &text) { return readPastedText(text).has_value(); });
    }

    void pastedPrograms() {
        const std::string program = bundled("kernels/forum/missing-default-queue.c");
        const std::string kernels = bundled("kernels/forum/missing-default-queue.cl");
        const Samples good{
            program, "It fails with -5. My host code:\n\n```c\n" + program + "```\nAnd the kernel:\n\n" + kernels,
            readText(ENQLAB_TEST_DIR "/layer/programs/from_pyopencl.py"),
            ("[code]kernel void k(global int *a, int n) { a[0] = n &lt; 2; }[/code]\n#define SIZE (16 * 1024 / 2 % 9)\n"
             "cl_queue_properties p[] = {CL_QUEUE_PROPERTIES, 1 << 2 | 8, CL_QUEUE_SIZE, SIZE, 0};\n"
             "clCreateCommandQueueWithProperties(c, d, p, 0);\nclBuildProgram(g, 1, &d, \"-cl-std=CL2.0\", 0, 0);\n"
             "int n = -4 / 1; cl_mem a = clCreateBuffer(c, 1, 8 * sizeof(int), 0, 0);\n"
             "clSetKernelArg(k, 0, sizeof a, &a); clSetKernelArg(k, 1, 4, &n);\n"
             "queue.enqueueNDRangeKernel(k, cl::NullRange, cl::NDRange(64 - 1, 2 + 3), cl::NDRange(8 >> 1));\n")};
        const auto adopt = [](const std::string &text) {
            const auto pasted = readPastedText(text);
            if (!pasted)
                return false;
            Experiment experiment;
            adoptPastedText(*pasted, experiment);
            demand(!describePastedText(*pasted).empty(), "the paste has no description");
            std::ignore = experimentToToml(experiment);
            return pasted->kind == PastedText::Kind::Program;
        };
        fuzz(good, adopt, 10);
    }

    void sourcesWithMistakes() {
        const Samples messages{"use of undeclared identifier 'done'", "expected ';' after expression",
                               "expected expression", "no matching function for call to 'enqueue_kernel'",
                               "illegal call to enqueue_kernel, expected 'clk_event_t *' argument type"};
        Samples good;
        for (const mistakes::Mistake &mistake : mistakes::bundledMistakes())
            std::ranges::copy(mistake.samples, std::back_inserter(good));
        runTrials(1, [&](Dice &dice, std::string &source) {
            const std::vector<SourceFile> files{{"k.cl", source = damaged(good, dice)}};
            const SourcePlace place{"k.cl", 1, static_cast<std::uint32_t>(dice.below(source.size() + 3))};
            return mistakes::Explainer(mistakes::bundledMistakes(), files)
                .explain(dice.oneOf(messages), place)
                .has_value();
        });
    }

    void macrosInSources() {
        const auto change = [](const std::string &text) {
            Experiment experiment{.source = {"k.cl", text}};
            setMacro(experiment, "N", 12, {});
            std::ignore = ownMacroValue("N", {.source = {"k.cl", text}}, {});
            return experiment.buildOptions.empty();
        };
        fuzz({"#ifndef N\n#define N (4u) // wide\n#endif\n", "# define N \\\n  (1 << /* bits */ 3)\r\n"}, change, 2);
    }

    void argumentValues_data() {
        using enum ParameterKind;
        QTest::addColumn<Parameter>("parameter");
        QTest::addColumn<Samples>("good");
        QTest::newRow("struct") << Parameter{.type = structType}
                                << Samples{"{lo=1,at={2,3},hi={0.5,1,2}}", "{1,{2},3}"};
        QTest::newRow("structs") << Parameter{.kind = Buffer, .type = structType}
                                 << Samples{"3:fill={lo=1}", "{1},{2}", "1,2,3,4,5,6", "2:random=-3..9"};
        QTest::newRow("reals") << Parameter{.kind = Buffer, .type = real}
                               << Samples{"4:iota", "3:1e3,-0.5f", "2:random=0..1"};
        QTest::newRow("image") << Parameter{.kind = Image} << Samples{"2x3:fill=1,2,3,4", "4,4:iota"};
        QTest::newRow("sampler") << Parameter{.kind = Sampler} << Samples{"linear,repeat,normalised"};
        QTest::newRow("queue") << Parameter{.kind = Queue} << Samples{"new:1.5 KiB", "null"};
    }

    void argumentValues() {
        QFETCH(Parameter, parameter);
        QFETCH(Samples, good);
        fuzz(good, [&](const std::string &text) {
            return !hasLargeCount(text) && parseArgument(parameter, text, {}).kind == parameter.kind;
        });
    }

    void joinedArguments() {
        fuzz({"same:a", "same:b", "same:c"}, [](const std::string &text) {
            return originOf("c", {{"a", "4:zeros"}, {"b", text}, {"c", "same:b"}}) == "a";
        });
    }

    void expectedValues() {
        for (const ValueType &type : {real, structType})
            fuzz({"1, 2 3\n4;5,6", "exactly 3:{1},{2}", "exactly 4:iota", "{lo=1}"}, [&](const std::string &text) {
                if (hasLargeCount(text))
                    return false;
                ResultCheck check{.buffer = "out"};
                expectValues(check, text, type);
                demand(!expectationInWords(check).empty(), "the check has no description");
                return !check.expected.empty() || !expectedCells(check, type, {}).bytes.empty();
            });
    }

    void launches() {
        fuzz({"fill:64x2:8,1", "out[12]"}, [](const std::string &text) {
            return text.starts_with('o') ? !parseRelaunch(text).buffer.empty() : !parseHostLaunch(text).kernel.empty();
        });
    }

    void buildOptions() {
        fuzz({R"cl(-g -D A=1 -I "my folder" -cl-std=CL2.0 -DF(x)=\"x\" -O2)cl",
              "-cl-nv-maxrregcount=32 –cl-std=CL1.2 -D“N=4” -fbin-llvmir"},
             [](const std::string &text) {
                 return parseBuildOptions(text).findings.size() < 2 &&
                        !parseBuildOptions(withPlainCharacters(text), {"-cl-nv-", "-fbin-"}).vendorOptions.empty();
             });
    }

    void tables() {
        const Samples good{"Title\n\nvalue\n1\n-2.5\n", "lo;at[0];at[1];hi.x;hi.y;hi.z\n1;2;3;0,5;\"1\";2\n",
                           ",a,b\n0,1,2\n1,3,4\n2,5,6\n", "1 2 3\n4 5 6\n", "sep=;\n# a\n\"b\nc\"\n1,5\n\n2\n"};
        for (const ValueType &type : {real, structType})
            fuzz(good, [&](const std::string &text) {
                DataFileSummary summary;
                const bool hasCells = !cellsFromCsv(text, type, &summary).empty();
                std::ignore = dataFileWarnings("in", summary);
                return hasCells && !dataFileText(summary).empty();
            });
    }

    void arrays() {
        const Samples good{readBytes(samples / "records.npy"), readBytes(samples / "big-endian.npy"),
                           cellsToNpy({structType, Bytes(2 * structType.size)})};
        for (const ValueType &type : {real, structType})
            fuzz(good, [&](const std::string &text) { return !cellsFromNpy(text, type).empty(); });
    }

    void pictures() {
        fuzz({readBytes(samples / "grey-16-bit.png"), readBytes(samples / "palette-interlaced.png")},
             [](const std::string &text) { return decodePng(text).width > 0; });
    }

    void experiments() {
        const std::filesystem::path path = m_folder.filePath("k.enqlab").toStdString();
        const auto openAndSave = [&](const std::string &text) {
            const OpenedFile opened = openExperimentFile(written(path, text));
            const ExperimentFile &file = opened.file;
            demand(experimentToToml(experimentFromToml(experimentToToml(file), opened.path)) == experimentToToml(file),
                   "writing changed the experiment");
            demand(savedForm(opened, file, {}, {}, opened.path).bytes == text, "a save with no edit changed the file");
            ExperimentFile edited = file;
            edited.experiment.queue.sizeBytes = 4096;
            edited.experiment.arguments["added"] = "1";
            edited.experiment.relaunch.reset();
            const auto keepsEdits = [&] {
                const std::string saved = savedForm(opened, edited, {}, {}, path).bytes;
                return experimentFromToml(textOfFile(saved, path), path).experiment == edited.experiment;
            };
            demand(keepsEdits(), "a save lost an edit");
            std::filesystem::remove(path);
            demand(keepsEdits(), "a save lost an edit after the file was deleted");
            return fixOf(file) != nullptr && applyVariation(file.experiment, *fixOf(file)) != file.experiment;
        };
        fuzz({readBytes(samples / "format-1.enqlab"), readBytes(ENQLAB_TEST_DIR "/fuzz/samples/every-key.enqlab")},
             openAndSave, 4);
    }

    void profiles() {
        const std::filesystem::path file = folderNamed("profiles") / "mine.toml";
        const auto load = [&](const std::string &text) {
            const Profile profile = loadProfile(written(file, text));
            const std::uint64_t most = slotCount(profile, profile.sizing.maxBytes);
            for (const std::uint64_t wanted : {std::uint64_t{1}, std::uint64_t{1000}, most})
                if (const auto bytes = smallestQueueBytes(profile, wanted))
                    demand(slotCount(profile, *bytes) >= wanted, "the smallest queue is too small");
            return most > 0;
        };
        fuzz({bundled("resources/profiles/spec.toml"), bundled("resources/profiles/amd-rocm.toml"),
              bundled("resources/profiles/amd-legacy.toml"), bundled("resources/profiles/nvidia-390.toml")},
             load, 4);
    }

    void catalogueOfMistakes() {
        const std::filesystem::path folder = folderNamed("mistakes");
        const std::string whole = bundled("resources/mistakes/2-events.toml");
        const auto read = [&](const std::string &text) {
            written(folder / "some.toml", text);
            return !mistakes::readMistakes(folder).empty();
        };
        fuzz({whole.substr(0, whole.find("[[mistake]]", 1500))}, read, 10);
    }

    void selfTests() {
        const std::filesystem::path folder = folderNamed("self-tests");
        written(folder / "drain.cl", "kernel void k() {}");
        const auto read = [&](const std::string &text) {
            written(folder / "drain.toml", text);
            return !loadSelfTests(folder).empty();
        };
        fuzz({bundled("kernels/selftest/drain.toml")}, read, 10);
    }

    void rememberedSelfTests() {
        const std::filesystem::path folder = folderNamed("remembered");
        qputenv("ENQLAB_SELF_TEST_CACHE", folder.c_str());
        const SelfTestCache cache({}, {});
        QCOMPARE(cache.remember({{{"lost", "Children run", SelfTestVerdict::Failed, "None did."}}}), "");
        const std::filesystem::path file = *std::filesystem::directory_iterator(folder);
        const auto recall = [&](const std::string &text) {
            written(file, text);
            return cache.recall().has_value();
        };
        fuzz({readBytes(file)}, recall, 4);
    }
};

QTEST_GUILESS_MAIN(TestFuzz)
#include "test_fuzz.moc"
