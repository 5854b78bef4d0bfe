#pragma once

#include "engine/argument_objects.h"
#include "engine/native/counters.h"
#include "engine/native/real_queues.h"
#include "engine/trace_sink.h"

namespace enqlab {

/// One pass through a request's launches, on a driver's own queues. Failures throw cl::Error.
class NativeRun {
public:
    NativeRun(const RunRequest &request, cl::Program program, const RealQueues &queues, const ArgumentObjects &objects,
              HostCalls &calls);

    /// The milliseconds that the root's tree took.
    double run(TraceSink &sink);

    /// What the counters show of a finished run that its outcome does not.
    [[nodiscard]] std::vector<Finding> warnings() const;

private:
    void launchRoots();
    void launchAside(const std::vector<BoundLaunch> &launches);
    void launch(const BoundLaunch &launch, bool isRoot);
    [[nodiscard]] cl::Kernel prepareKernel(const KernelSignature &signature, bool isRoot);
    void recount(TraceRecorder &recorder) const;

    const RunRequest &m_request;
    cl::Program m_program;
    const RealQueues &m_queues;
    const ArgumentObjects &m_objects;
    HostCalls &m_calls;
    std::map<std::string, cl::Memory> m_pipes;
    std::optional<Counters> m_rootCounters;
    std::optional<Counters> m_asideCounters; ///< For set-up and check launches, of which only refusals are reported.
    std::atomic<std::uint32_t> m_rootGeneration = 0;
    std::atomic<std::uint64_t> m_rootLaunches = 0;
    std::atomic<bool> m_isFinished = false;
};

} // namespace enqlab
