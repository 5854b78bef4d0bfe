#pragma once

#include "model/trace.h"

namespace enqlab {

using Extent = std::array<std::uint64_t, 3>;

[[nodiscard]] constexpr std::uint64_t volumeOf(const Extent &extent) {
    return extent[0] * extent[1] * extent[2];
}

/// The work-groups of a range that have one shape. An OpenCL 1.2 dispatch cannot mix shapes.
struct GroupPiece {
    std::uint32_t shortDimensions = 0; ///< A bit for each dimension in which these are the short last groups.
    Extent firstGroup{};
    Extent groups{};
    Extent groupSize{};
};

/// Visits the pieces that are not empty: up to 2, 4 or 8 in 1, 2 or 3 dimensions.
template <typename Visit>
void forEachPiece(const NdRange &range, const Visit &visit) {
    Extent whole{};
    Extent rest{};
    for (std::size_t d = 0; d < whole.size(); ++d) {
        whole[d] = range.global[d] / range.local[d];
        rest[d] = range.global[d] % range.local[d];
    }
    const std::uint32_t shapes = rest == Extent{} ? 1 : 1U << range.dimensions;
    for (std::uint32_t bits = 0; bits < shapes; ++bits) {
        GroupPiece piece{.shortDimensions = bits, .groups = whole, .groupSize = range.local};
        for (std::size_t d = 0; d < whole.size(); ++d) {
            if (bits >> d & 1) {
                piece.firstGroup[d] = whole[d];
                piece.groups[d] = 1;
                piece.groupSize[d] = rest[d];
            }
        }
        if (volumeOf(piece.groups) != 0 && volumeOf(piece.groupSize) != 0)
            visit(piece);
    }
}

} // namespace enqlab
