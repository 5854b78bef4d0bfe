#include "queue/profile.h"

#include <algorithm>

namespace enqlab {
namespace {

std::uint64_t allocatedBytes(const QueueSizing &sizing, std::uint64_t asked) {
    const std::uint64_t bytes = std::max(asked, sizing.minBytes);
    const std::uint64_t growth = sizing.stepGrowsEvery ? std::max<std::uint64_t>(1, bytes / *sizing.stepGrowsEvery) : 1;
    const std::uint64_t step = sizing.roundUpTo * growth;
    return (bytes + step - 1) / step * step;
}

} // namespace

std::uint64_t slotCount(const Profile &profile, std::uint64_t queueBytes) {
    return allocatedBytes(profile.sizing, queueBytes) / profile.sizing.slotBytes;
}

std::optional<std::uint64_t> smallestQueueBytes(const Profile &profile, std::uint64_t slotsNeeded) {
    const QueueSizing &sizing = profile.sizing;
    if (slotCount(profile, sizing.maxBytes) < slotsNeeded)
        return std::nullopt;
    // Rounding can make a smaller request enough, and where its step grows, slots do not rise steadily with bytes.
    const std::uint64_t exact = std::max(slotsNeeded * sizing.slotBytes, sizing.minBytes);
    std::uint64_t bytes =
        std::min(sizing.maxBytes, (exact + sizing.roundUpTo - 1) / sizing.roundUpTo * sizing.roundUpTo);
    const std::uint64_t step = std::max(sizing.roundUpTo, sizing.slotBytes);
    while (bytes >= sizing.minBytes + step && slotCount(profile, bytes - step) >= slotsNeeded)
        bytes -= step;
    return bytes;
}

std::string_view basisName(Basis basis) {
    switch (basis) {
    case Basis::Specification: return "specification";
    case Basis::ReadFromSource: return "read from source";
    case Basis::Reported: return "reported";
    case Basis::Assumed: break;
    }
    return "assumed";
}

} // namespace enqlab
