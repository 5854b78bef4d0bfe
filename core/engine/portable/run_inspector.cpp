#include "engine/portable/run_inspector.h"

#include <bit>

namespace enqlab {
namespace {

/// Half of it may fill up, which takes a core longer than the reader's pause.
constexpr std::uint32_t ringNotes = 1 << 17;
constexpr std::chrono::microseconds readersPause(400);

/// A dying runner has only two seconds in all, and would otherwise lose every finding.
constexpr std::chrono::milliseconds timeForLastNotes(500);

constexpr std::uint32_t notesAtOnce = 1 << 10;
constexpr std::uint32_t mostNotesOnDevice = 1 << 25;
constexpr std::uint32_t growthOfNotes = 8;

std::uint64_t onCacheLine(std::uint64_t words) {
    constexpr std::uint64_t lineWords = 8;
    return (words + lineWords - 1) / lineWords * lineWords;
}

} // namespace

RunInspector::RunInspector(const runtime::Device &device, const RunRequest &request, const WatchNeeds &needs)
    : m_device(device), m_request(request), m_needs(needs), m_streams(device.quirks.sharesHostMemory),
      m_inspector(request, needs.allAreSingular), m_layout(layOut()) {
    const std::size_t bytes = m_layout.notesAt * sizeof(Word) + std::size_t{m_layout.capacity} * sizeof(enq_note);
    m_pages = runtime::plainPages(m_streams ? bytes : m_layout.notesAt * sizeof(Word) + ringNotes * sizeof(enq_note));
    head() = m_layout;
    describeRegions();
    m_buffer = m_streams ? device.makeBuffer(CL_MEM_USE_HOST_PTR, bytes, words()) : device.makeBuffer(0, bytes);
    if (m_streams)
        m_reader = std::thread([this] { stream(); });
    else // Whatever the filter starts with matches no salt.
        device.write(buffer(), 0, m_layout.filterAt * sizeof(Word), words(), CL_TRUE);
}

RunInspector::~RunInspector() {
    if (!m_reader.joinable())
        return;
    {
        const std::scoped_lock lock(m_mutex);
        m_ends = true;
    }
    m_ending.notify_one();
    m_reader.join();
}

std::uint32_t RunInspector::mostNotes() const {
    return static_cast<std::uint32_t>(
        std::min<std::uint64_t>(mostNotesOnDevice, m_device.description.maxBufferBytes / 2 / sizeof(enq_note)));
}

enq_watch RunInspector::layOut() const {
    const WatchPlan &plan = *m_request.portable->watch;
    std::uint64_t granules = 0;
    for (std::uint32_t region = 0; region < plan.regions.size(); ++region)
        granules += m_inspector.regions().bytesOf(region) / 4;
    // A CPU gains from the filter only while that stays in its caches.
    const std::uint64_t slots =
        std::bit_ceil(std::clamp<std::uint64_t>(2 * granules, 1 << 12, m_streams ? 1 << 16 : 1 << 20));
    enq_watch layout{.stepOrdinal = noIndex,
                     .variables = static_cast<std::uint32_t>(
                         std::ranges::count(plan.regions, true, &WatchedRegion::isAmongVariables)),
                     .filterMask = static_cast<std::uint32_t>(slots - 1),
                     .capacity = m_streams ? ringNotes : std::min(m_needs.notes, mostNotes()),
                     .sizesAt = sizeInWords<enq_watch>};
    layout.variablesAt = layout.sizesAt + plan.regions.size();
    layout.countsAt = onCacheLine(layout.variablesAt + layout.variables * sizeInWords<enq_bounds>);
    layout.faultsAt = onCacheLine(layout.countsAt + plan.statements.size());
    layout.filterAt = onCacheLine(layout.faultsAt + plan.accesses.size() * sizeInWords<enq_fault>);
    layout.notesAt = layout.filterAt + slots * ENQ_FILTER_WORDS;
    return layout;
}

void RunInspector::describeRegions() {
    const inspection::Regions &regions = m_inspector.regions();
    auto *variable = reinterpret_cast<enq_bounds *>(words() + m_layout.variablesAt);
    for (std::uint32_t region = 0; region < regions.size(); ++region) {
        words()[m_layout.sizesAt + region] = regions.bytesOf(region);
        if (regions[region].isAmongVariables)
            *variable++ = {regions[region].offset, ENQ_SPOT(region, ENQ_IN_global, regions[region].bytes)};
    }
}

void RunInspector::learnAddresses(const QueueState &state) {
    const std::vector<std::string> &names = m_request.portable->sharedArguments;
    std::map<std::string, std::uint64_t> addresses;
    for (std::size_t index = 0; index < names.size(); ++index)
        if (state.address(index) != 0)
            addresses[names[index]] = state.address(index);
    const std::scoped_lock lock(m_mutex);
    m_inspector.setAddresses(addresses);
}

void RunInspector::announceTree(const BoundLaunch &launch, inspection::LaunchNames::Role role) {
    const std::scoped_lock lock(m_mutex);
    m_inspector.announceTree(launch.kernel.name, role);
}

void RunInspector::startGeneration(const QueueModel &model) {
    const std::scoped_lock lock(m_mutex);
    m_inspector.startGeneration(model, head());
    head().salt = m_salts();
    if (m_streams)
        return;
    head().taken = head().lostNotes = 0;
    m_device.write(buffer(), 0, sizeof(enq_watch), words(), CL_TRUE);
}

void RunInspector::stream() {
    std::unique_lock lock(m_mutex);
    while (!m_ends)
        if (m_isAwaited || !consumeRing())
            m_ending.wait_for(lock, readersPause);
}

// Kernels wait for room, so the ring is emptied even after a failure.
bool RunInspector::consumeRing() {
    const std::uint32_t first = head().consumed;
    enq_note *start = notes() + first % ringNotes;
    const std::uint32_t most = std::min(notesAtOnce, ringNotes - first % ringNotes);
    std::uint32_t count = 0;
    while (count < most && std::atomic_ref(start[count].stamp).load(std::memory_order_acquire) == first + count + 1)
        ++count;
    if (count == 0)
        return false;
    try {
        if (!m_failure)
            m_inspector.take({start, count});
    } catch (...) {
        m_failure = std::current_exception();
    }
    std::atomic_ref(head().consumed).store(first + count, std::memory_order_release);
    return true;
}

// It ends even while kernels go on adding notes.
bool RunInspector::consumeWholeRing(std::chrono::steady_clock::time_point deadline) {
    const std::uint32_t first = head().consumed;
    while (head().consumed - first < ringNotes && consumeRing())
        if (std::chrono::steady_clock::now() > deadline)
            return false;
    return true;
}

// A work-item counts its fault once it has written all of it, and a running one may be in the middle of that.
void RunInspector::takeFaults() {
    constexpr int mostTries = 20;
    const auto *list = reinterpret_cast<const enq_fault *>(words() + m_layout.faultsAt);
    for (int tried = 0; tried < mostTries; ++tried) {
        const std::uint32_t counted = std::atomic_ref(head().faults).load(std::memory_order_acquire);
        if (counted == m_faults)
            return;
        fetch(m_layout.faultsAt, m_layout.filterAt);
        const std::vector faults(list, list + m_request.portable->watch->accesses.size());
        if (std::ranges::count(faults, 1U, &enq_fault::isSet) == counted) {
            m_faults = counted;
            m_inspector.takeFaults(faults);
            return;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
}

void RunInspector::fetch(std::size_t first, std::size_t end) const {
    if (!m_streams && first != end)
        m_device.read(buffer(), first * sizeof(Word), (end - first) * sizeof(Word), words() + first, CL_TRUE);
}

void RunInspector::fetchNotes() {
    fetch(0, sizeInWords<enq_watch>);
    if (head().lostNotes && m_layout.capacity < mostNotes())
        throw NeedsMoreWatching({m_layout.capacity * growthOfNotes, m_needs.allAreSingular});
    const std::uint32_t end = std::min(head().taken, m_layout.capacity);
    for (std::uint32_t first = 0; first < end; first += ringNotes) {
        const std::uint32_t count = std::min(end - first, ringNotes);
        m_device.read(buffer(), m_layout.notesAt * sizeof(Word) + std::size_t{first} * sizeof(enq_note),
                      count * sizeof(enq_note), notes(), CL_TRUE);
        m_inspector.take({notes(), count});
    }
    if (head().lostNotes)
        m_inspector.loseNotes(m_layout.capacity);
}

std::vector<std::uint32_t> RunInspector::endGeneration(const DeviceLog &log) {
    const std::scoped_lock lock(m_mutex);
    if (m_streams)
        consumeWholeRing();
    else
        fetchNotes();
    if (m_failure)
        std::rethrow_exception(m_failure);
    takeFaults();
    try {
        return m_inspector.endGeneration(log);
    } catch (const inspection::EventsRoam &) {
        throw NeedsMoreWatching({m_needs.notes, true});
    }
}

void RunInspector::report(RunResult &result) {
    m_device.finish();
    const std::scoped_lock lock(m_mutex);
    if (m_streams) { // The last generation may have been broken off.
        consumeWholeRing();
        takeFaults();
    }
    fetch(m_layout.countsAt, m_layout.faultsAt);
    m_inspector.report({words() + m_layout.countsAt, m_request.portable->watch->statements.size()}, result);
}

std::optional<std::vector<Finding>> RunInspector::findingsSoFar() {
    m_isAwaited = true;
    const std::unique_lock lock(m_mutex, std::chrono::seconds(1));
    m_isAwaited = false;
    if (!lock)
        return std::nullopt;
    using enum inspection::Inspector::LastNotes;
    if (!m_streams)
        return m_inspector.findingsOfUnfinishedRun(None);
    const bool tookAll = consumeWholeRing(std::chrono::steady_clock::now() + timeForLastNotes);
    takeFaults();
    return m_inspector.findingsOfUnfinishedRun(tookAll ? All : Some);
}

} // namespace enqlab
