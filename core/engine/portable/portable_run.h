#pragma once

#include "engine/portable/launcher.h"
#include "engine/repetition.h"
#include "engine/trace_sink.h"
#include "queue/queue_model.h"

namespace enqlab {

/// Carries out one request, generation by generation, with logs of one size.
class PortableRun {
public:
    /// All of these must outlive it.
    PortableRun(const OpenDevice &device, const RunRequest &request, BuiltProgram &built, QueueMemory &queueMemory,
                const LogCapacity &capacity, TraceSink &sink);
    ~PortableRun();
    PortableRun(const PortableRun &) = delete;
    PortableRun &operator=(const PortableRun &) = delete;

    /// Throws LogOverflow or cl::Error.
    [[nodiscard]] RunResult run();

private:
    /// A tree's model, and the trace that it writes.
    struct Tree {
        QueueModel model;
        TraceRecorder &recorder;
    };

    void reset();
    [[nodiscard]] double runRoot();
    void runAside(const std::vector<BoundLaunch> &launches);
    [[nodiscard]] Tree makeTree(TraceRecorder &recorder);
    void runTree(const BoundLaunch &launch, Tree &tree);
    void sendBudgets(const QueueModel &model);
    void dispatchChildren(Tree &tree);
    void beforeDispatch();
    [[nodiscard]] bool endGeneration(Tree &tree, std::uint64_t startNs);
    void heedNews();
    void requireNoStrayAccess() const;
    [[nodiscard]] std::uint64_t nowNs() const { return m_clock.elapsed().count(); }

    const OpenDevice &m_device;
    const RunRequest &m_request;
    TraceSink &m_sink;
    ChildLimits m_limits;
    QueueState m_state;
    QueueMemory &m_queueMemory;
    ProgramMemory m_memory;
    Launcher m_launcher;
    DispatchPlanner m_planner;
    Stopwatch m_clock;
    std::uint32_t m_news = 0;
    std::uint64_t m_dispatches = 0; ///< Of the generation that is running.
    bool m_stalled = false;
};

} // namespace enqlab
