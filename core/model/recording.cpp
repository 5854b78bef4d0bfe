#include "model/recording.h"

#include <algorithm>

namespace enqlab {

const Bytes *Recording::bufferAt(const std::string &name, std::uint64_t generation) const {
    const auto found = snapshots.find(name);
    if (found == snapshots.end())
        return nullptr;
    const auto later = std::ranges::upper_bound(found->second, generation, {}, &Snapshot::generation);
    return later == found->second.begin() ? nullptr : &std::prev(later)->bytes;
}

std::span<const std::uint8_t> Recording::capturesOf(std::size_t launch) const {
    if (launch >= captureEnds.size())
        return {};
    const std::uint32_t start = launch == 0 ? 0 : captureEnds[launch - 1];
    return std::span(captures).subspan(start, captureEnds[launch] - start);
}

} // namespace enqlab
