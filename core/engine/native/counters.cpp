#include "engine/native/counters.h"

#include <algorithm>
#include <cstring>

namespace enqlab {
namespace {

// As in kernels/runtime/native_counters.cl.

struct Tally {
    std::uint32_t low, high;

    [[nodiscard]] std::uint64_t value() const { return (std::uint64_t{high} << 32) + low; }
};

struct RefusalCounts {
    Tally calls;
    std::int32_t code;
    std::uint32_t firstGeneration;
};

struct SiteCounts {
    Tally accepted;
    std::array<RefusalCounts, NativeProgram::codesPerSite> refusals;
};

struct GenerationCounts {
    Tally accepted, refused;
    std::int32_t mostUnstarted;
};

struct CountsHeader {
    std::int32_t unstarted;
    std::uint32_t deepest;
};

constexpr std::size_t siteOffset(std::size_t site) {
    return sizeof(CountsHeader) + site * sizeof(SiteCounts);
}

template <typename Counts>
Counts countsAt(const GuardedPages &pages, std::size_t offset) {
    Counts counts;
    std::memcpy(&counts, pages.data() + offset, sizeof counts);
    return counts;
}

RefusalReason reasonBehind(std::int32_t code, const RunRequest &request) {
    const bool hasDefaultQueue = std::ranges::any_of(request.deviceQueues, &DeviceQueue::isDefault) ||
                                 request.queue.hostProperties.onDeviceDefault;
    const bool hasQueueArgument = std::ranges::any_of(
        request.arguments, [](const auto &named) { return named.second.kind == ParameterKind::Queue; });
    const bool hasNoQueue = !hasDefaultQueue && !hasQueueArgument;
    switch (code) {
    case -161: return RefusalReason::QueueFull;
    case -160: return RefusalReason::InvalidRange;
    case -102: return hasNoQueue ? RefusalReason::NoDefaultQueue : RefusalReason::InvalidQueue;
    case -100: return RefusalReason::EventsExhausted;
    case -57: return RefusalReason::InvalidWaitList;
    case -51: return RefusalReason::InvalidLocalSize;
    default: return hasNoQueue ? RefusalReason::NoDefaultQueue : RefusalReason::Unexplained;
    }
}

} // namespace

Counters::Counters(const cl::Context &context, const RunRequest &request)
    : m_request(request), m_bytes(siteOffset(request.sites.size()) + Trace::generationLimit * sizeof(GenerationCounts)),
      m_pages(m_bytes), m_buffer(context, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, m_bytes, m_pages.data()) {}

void Counters::fetch(const cl::CommandQueue &queue) const {
    queue.enqueueUnmapMemObject(m_buffer, queue.enqueueMapBuffer(m_buffer, CL_TRUE, CL_MAP_READ, 0, m_bytes));
    queue.finish();
}

std::uint32_t Counters::deepest() const {
    return countsAt<CountsHeader>(m_pages, 0).deepest;
}

std::int32_t Counters::unstarted() const {
    return std::max(countsAt<CountsHeader>(m_pages, 0).unstarted, 0);
}

void Counters::recordGenerations(TraceRecorder &recorder, std::uint32_t count, bool isFinished) const {
    const std::int32_t neverStarted = isFinished ? unstarted() : 0;
    TraceTotals &totals = recorder.totals();
    for (std::size_t index = 0; index < std::min<std::size_t>(count, Trace::generationLimit); ++index) {
        const auto counts =
            countsAt<GenerationCounts>(m_pages, siteOffset(m_request.sites.size()) + index * sizeof(GenerationCounts));
        const Generation generation{.accepted = counts.accepted.value(),
                                    .refused = counts.refused.value(),
                                    .ready =
                                        static_cast<std::uint32_t>(std::max(counts.mostUnstarted - neverStarted, 0))};
        recorder.addGeneration(generation);
        totals.peakSlots = std::max(totals.peakSlots, generation.slotsInUse());
    }
    totals.generations = count;
    for (std::size_t site = 0; site < m_request.sites.size(); ++site)
        totals.acceptedBySite.push_back(countsAt<SiteCounts>(m_pages, siteOffset(site)).accepted.value());
}

void Counters::recordRefusals(TraceRecorder &recorder, bool isRoot) const {
    for (std::uint32_t site = 0; site < m_request.sites.size(); ++site)
        for (const RefusalCounts &counts : countsAt<SiteCounts>(m_pages, siteOffset(site)).refusals)
            if (counts.calls.value() != 0)
                recorder.addRefusals({.site = site,
                                      .reason = reasonBehind(counts.code, m_request),
                                      .code = counts.code,
                                      .count = counts.calls.value(),
                                      .firstGeneration = isRoot ? counts.firstGeneration : 0});
}

} // namespace enqlab
