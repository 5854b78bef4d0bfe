#include "ui/models/queue_sizes.h"

#include <bit>

namespace enqlab {

std::vector<std::uint64_t> queueSizeStops(std::uint64_t mostBytes) {
    constexpr std::uint64_t smallest = 512;
    std::vector<std::uint64_t> stops;
    for (std::uint64_t bytes = smallest; bytes >= smallest && bytes < mostBytes; bytes += std::bit_floor(bytes) / 4)
        stops.push_back(bytes);
    stops.push_back(mostBytes);
    return stops;
}

} // namespace enqlab
