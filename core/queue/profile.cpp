#include "queue/profile.h"

#include <algorithm>

namespace enqlab {
namespace {

std::uint64_t roundingStep(const QueueSizing &sizing, std::uint64_t bytes) {
    return sizing.roundUpTo * (sizing.stepGrowsEvery ? std::max<std::uint64_t>(1, bytes / *sizing.stepGrowsEvery) : 1);
}

std::uint64_t roundedUp(std::uint64_t bytes, std::uint64_t step) {
    return (bytes + step - 1) / step * step;
}

std::uint64_t allocatedBytes(const QueueSizing &sizing, std::uint64_t asked) {
    const std::uint64_t bytes = std::max(asked, sizing.minBytes);
    return roundedUp(bytes, roundingStep(sizing, bytes));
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
    const std::uint64_t exact = std::max<std::uint64_t>(slotsNeeded, 1) * sizing.slotBytes;
    const std::uint64_t tooFew = exact - std::min(exact - 1, roundingStep(sizing, exact));
    std::uint64_t bytes = roundedUp(std::max(tooFew, sizing.minBytes), sizing.roundUpTo);
    while (slotCount(profile, bytes) < slotsNeeded)
        bytes += sizing.roundUpTo;
    return std::min(bytes, sizing.maxBytes);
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
