#include "queue/recorder.h"

#include <QTest>

#include <cstring>

using namespace enqlab;

namespace {

Bytes holding(std::uint64_t number) {
    Bytes bytes(sizeof number);
    std::memcpy(bytes.data(), &number, sizeof number);
    return bytes;
}

RunRequest withBuffers(const std::map<std::string, std::size_t> &sizes) {
    RunRequest request;
    for (const auto &[name, size] : sizes)
        request.arguments[name] = {.kind = ParameterKind::Buffer, .bytes = Bytes(size)};
    return request;
}

} // namespace

class TestRecorder : public QObject {
    Q_OBJECT

private slots:
    void everyAnswerIsWhatTheBufferHeld_data() {
        QTest::addColumn<quint64>("generations");
        QTest::addColumn<quint64>("budget");
        QTest::addColumn<quint64>("stride");
        QTest::newRow("short") << 100ULL << (1ULL << 20) << 1ULL;
        QTest::newRow("too many generations") << 5000ULL << (1ULL << 20) << 16ULL;
        QTest::newRow("too many bytes") << 101ULL << 160ULL << 16ULL;
    }

    void everyAnswerIsWhatTheBufferHeld() {
        QFETCH(const quint64, generations);
        QFETCH(const quint64, budget);
        QFETCH(const quint64, stride);
        const RunRequest request = withBuffers({{"slow", 8}, {"fast", 8}});
        Recorder recorder(request, budget);
        for (std::uint64_t now = 0; now <= generations; ++now)
            recorder.endGeneration(now,
                                   [&](const std::string &name) { return holding(name == "fast" ? now : now / 7); });

        const Recording &recording = recorder.recording();
        QCOMPARE(recording.stride, stride);
        QVERIFY(8 * (recording.snapshots.at("slow").size() + recording.snapshots.at("fast").size()) <= budget);
        for (std::uint64_t asked = 0; asked <= generations; ++asked) {
            QCOMPARE(*recording.bufferAt("fast", asked), holding(recording.recordedGeneration(asked)));
            QCOMPARE(*recording.bufferAt("slow", asked), holding(recording.recordedGeneration(asked) / 7));
        }
    }

    void aBufferTooLargeForTheBudgetIsLeftOut() {
        const RunRequest request = withBuffers({{"small", 8}, {"large", 100}});
        Recorder recorder(request, 200);
        recorder.endGeneration(0, [](const std::string &) { return holding(1); });
        QVERIFY(recorder.recording().bufferAt("small", 0));
        QVERIFY(!recorder.recording().bufferAt("large", 0));
    }
};

QTEST_APPLESS_MAIN(TestRecorder)
#include "test_recorder.moc"
