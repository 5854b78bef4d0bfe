#include "contenders.h"

#include "engine/portable/open_device.h"
#include "engine/repetition.h"
#include "formats/device_choice.h"
#include "formats/files.h"

#include <QEventLoop>
#include <QProcess>

#include <random>

namespace enqlab::benchmark {
namespace {

constexpr std::uint32_t timedRuns = 5;

} // namespace

Contenders::Contenders(const std::string &device, std::filesystem::path folder)
    : m_device(chooseDevice(listDevices().devices, device, EngineKind::Portable)), m_folder(std::move(folder)) {
    m_session.setPolicy({.sizeSearch = SizeSearch::Never, .strict = true});
}

Timing Contenders::run(Experiment experiment, const std::string &result) {
    QEventLoop loop;
    ReportPointer report;
    std::string failure;
    QObject::connect(&m_session, &Session::reportAvailable, &loop, [&](const ReportPointer &arrived) {
        report = arrived;
        loop.quit();
    });
    QObject::connect(&m_session, &Session::runRejected, &loop, [&](const QString &reason) {
        failure = reason.toStdString();
        loop.quit();
    });
    experiment.device = std::to_string(m_device.index);
    m_session.run(experiment);
    loop.exec();
    if (report && report->outcome == Outcome::Ok)
        return {report->runMs, report->buffers.at(result).bytes};
    if (report && !report->findings.empty())
        failure = report->findings.front().title + "\n" + report->buildLog;
    throw std::runtime_error(experiment.source.name + " did not run: " + failure);
}

Timing Contenders::engine(const Workload &workload, EngineKind kind) {
    Experiment experiment = workload.experiment;
    experiment.engine = kind;
    experiment.repeat = timedRuns;
    return run(experiment, workload.result);
}

Timing Contenders::afterEdit(const Workload &workload, EngineKind kind) {
    Experiment experiment = workload.experiment;
    experiment.engine = kind;
    std::string &text = experiment.source.text;
    text.insert(text.rfind('}'), "(void)" + std::to_string(std::random_device()()) + "u;");
    const Stopwatch stopwatch;
    Timing timing = run(experiment, workload.result);
    timing.ms = stopwatch.milliseconds();
    return timing;
}

Timing Contenders::cuda(const Workload &workload, const QString &program) const {
    QStringList arguments{QString::fromStdString(m_folder.string()), QString::number(timedRuns)};
    for (const std::string &argument : workload.cudaArguments)
        arguments << QString::fromStdString(argument);
    QProcess peer;
    peer.start(program, arguments);
    if (!peer.waitForFinished(120'000) || peer.exitStatus() != QProcess::NormalExit || peer.exitCode() != 0)
        throw std::runtime_error("the CUDA peer failed: " + peer.readAllStandardError().toStdString());
    const std::string result = readBytes(m_folder / "result.bin");
    return {peer.readAllStandardOutput().trimmed().toDouble(), {result.begin(), result.end()}};
}

Timing Contenders::plannedInAdvance() const {
    const OpenDevice open(findDevice(m_device.index));
    const cl::Program program(open.context, kernelSource("tree_level.cl").text, true);
    Timing timing{.result = Bytes(1024 * sizeof(cl_int))};
    const cl::Buffer counts(open.context, CL_MEM_READ_WRITE, timing.result.size());
    cl::Kernel level(program, "tree_level");
    level.setArg(0, counts);
    const auto runOnce = [&](bool /*isTimed*/) {
        open.queue.enqueueWriteBuffer(counts, CL_TRUE, 0, timing.result.size(), timing.result.data());
        const Stopwatch stopwatch;
        for (std::size_t depth = 0, launches = 1; depth <= wideDepth; ++depth, launches *= wideFanOut)
            open.queue.enqueueNDRangeKernel(level, cl::NullRange, {launches * treeItems}, {treeItems});
        open.queue.finish();
        return stopwatch.milliseconds();
    };
    timing.ms = medianRunMs(timedRuns, runOnce, [] { return true; });
    open.queue.enqueueReadBuffer(counts, CL_TRUE, 0, timing.result.size(), timing.result.data());
    return timing;
}

} // namespace enqlab::benchmark
