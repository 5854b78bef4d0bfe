#pragma once

#include "queue/profile.h"

#include <cstdint>
#include <vector>

namespace enqlab {

/// The stops of the queue-size slider, up to the most that a driver allows: four to each doubling, all of them round.
[[nodiscard]] std::vector<std::uint64_t> queueSizeStops(std::uint64_t mostBytes);

/// What the size slider must know of the driver: a profile's, or on the native engine the device's own.
struct QueueLimits {
    std::uint64_t defaultBytes = 0;
    std::uint64_t mostBytes = 0;
    std::optional<Profile> profile; ///< Unset for a real driver, whose slots are unknown.
};

} // namespace enqlab
