#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace enqlab {

using Bytes = std::vector<std::uint8_t>;

/// A buffer at the end of a generation. Generation 0 is before the root.
struct Snapshot {
    std::uint64_t generation = 0;
    Bytes bytes;
};

/// What a run keeps on request, beyond its trace: buffers as they changed, and what each launch captured.
struct Recording {
    static constexpr std::uint64_t snapshotBudget = std::uint64_t{128} << 20;
    static constexpr std::uint64_t captureBudget = std::uint64_t{64} << 20;
    static constexpr std::uint64_t mostSnapshots = 512;

    /// Buffers were looked at in every generation that is a multiple of this. It doubles to keep within the limits.
    std::uint64_t stride = 1;

    /// By name, in order, and only where the buffer has changed. One that is too large for the budget is missing.
    std::map<std::string, std::vector<Snapshot>> snapshots;

    Bytes captures;
    std::vector<std::uint32_t> captureEnds;         ///< In `captures`, by launch, as far as the budget went.
    std::map<std::string, std::uint64_t> addresses; ///< Of the buffers, on the device.

    /// The latest generation up to this one that was looked at.
    [[nodiscard]] std::uint64_t recordedGeneration(std::uint64_t generation) const {
        return generation - generation % stride;
    }

    /// As it was at the end of recordedGeneration(generation). Null if it was not recorded.
    [[nodiscard]] const Bytes *bufferAt(const std::string &name, std::uint64_t generation) const;

    /// Laid out as CallSite::captures says. Empty if they were not recorded.
    [[nodiscard]] std::span<const std::uint8_t> capturesOf(std::size_t launch) const;
};

} // namespace enqlab
