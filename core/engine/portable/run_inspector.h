#pragma once

#include "inspection/inspector.h"
#include "queue/queue_state.h"
#include "runtime/device.h"

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <random>
#include <thread>

namespace enqlab {

/// What earlier attempts at one inspected run have found that it takes.
struct WatchNeeds {
    std::uint32_t notes = 1 << 19; ///< In one generation, where the device has its own memory.
    bool allAreSingular = false;   ///< See inspection::EventsRoam.
};

/// The run must start again.
struct NeedsMoreWatching : std::runtime_error {
    explicit NeedsMoreWatching(const WatchNeeds &more) : std::runtime_error("more watching"), needs(more) {}

    WatchNeeds needs;
};

/// The driver has failed in the middle of an inspected run, as a GPU's does when a kernel crashes.
struct InspectedRunFailed : runtime::CallFailed {
    InspectedRunFailed(const runtime::CallFailed &failure, std::vector<Finding> found)
        : CallFailed(failure), findings(std::move(found)) {}

    std::vector<Finding> findings;
};

/// The buffer of kernels/runtime/watch_layout.h, and the traffic between it and an Inspector. Where kernels work in the
/// host's memory, a thread reads their notes from a ring while they run. Elsewhere they are read after each generation.
class RunInspector {
public:
    /// Both must outlive this. No kernel may be running when it is destroyed.
    RunInspector(const runtime::Device &device, const RunRequest &request, const WatchNeeds &needs);
    ~RunInspector();
    RunInspector(const RunInspector &) = delete;
    RunInspector &operator=(const RunInspector &) = delete;

    [[nodiscard]] cl_mem buffer() const { return m_buffer.get(); }

    void learnAddresses(const QueueState &state);
    void announceTree(const BoundLaunch &launch, inspection::LaunchNames::Role role);
    void startGeneration(const QueueModel &model);

    /// As Inspector's. Throws NeedsMoreWatching.
    [[nodiscard]] std::vector<std::uint32_t> endGeneration(const DeviceLog &log);

    void report(RunResult &result);

    /// For a run that will not reach its end. Any thread may call it, while kernels run, and it makes no call to the
    /// driver. It gives nothing if a thread that has crashed was working on the findings.
    [[nodiscard]] std::optional<std::vector<Finding>> findingsSoFar();

private:
    [[nodiscard]] enq_watch layOut() const;
    void describeRegions();
    [[nodiscard]] Word *words() const { return reinterpret_cast<Word *>(m_pages->data()); }
    [[nodiscard]] enq_watch &head() const { return *reinterpret_cast<enq_watch *>(words()); }
    [[nodiscard]] enq_note *notes() const { return reinterpret_cast<enq_note *>(words() + m_layout.notesAt); }
    void fetch(std::size_t first, std::size_t end) const;
    [[nodiscard]] std::uint32_t mostNotes() const;
    void fetchNotes();
    void stream();
    [[nodiscard]] bool consumeRing();
    /// False if the deadline came first.
    bool
    consumeWholeRing(std::chrono::steady_clock::time_point deadline = std::chrono::steady_clock::time_point::max());
    void takeFaults();

    const runtime::Device &m_device;
    const RunRequest &m_request;
    WatchNeeds m_needs;
    bool m_streams;
    inspection::Inspector m_inspector;
    enq_watch m_layout;
    std::unique_ptr<runtime::HostPages> m_pages; ///< The buffer itself, or else a copy of parts of it.
    runtime::Owned<cl_mem> m_buffer;
    std::uint32_t m_faults = 0;
    std::mt19937_64 m_salts{std::random_device()()};

    std::atomic<bool> m_isAwaited = false; ///< Otherwise the reader keeps the mutex for as long as notes come.
    std::timed_mutex m_mutex;              ///< Of the inspector, and of what follows.
    std::condition_variable_any m_ending;
    bool m_ends = false;
    std::exception_ptr m_failure;
    std::thread m_reader;
};

} // namespace enqlab
