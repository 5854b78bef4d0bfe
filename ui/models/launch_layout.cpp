#include "ui/models/launch_layout.h"

#include <algorithm>
#include <numeric>

namespace enqlab {

LaunchLayout::LaunchLayout(std::span<const Launch> launches) : m_boxes(launches.size()), m_byRow(launches.size()) {
    // Parents come before their children, so a pass each way replaces a recursion that a long chain would overflow.
    for (std::size_t index = launches.size(); index-- > 0;) {
        m_boxes[index].width = std::max(m_boxes[index].width, 1U);
        if (launches[index].parent < index)
            m_boxes[launches[index].parent].width += m_boxes[index].width;
    }
    std::vector<std::uint32_t> nextChildAt(launches.size());
    for (std::size_t index = 0; index < launches.size(); ++index) {
        const std::uint32_t parent = launches[index].parent;
        std::uint32_t &next = parent < index ? nextChildAt[parent] : m_width;
        Box &box = m_boxes[index];
        box.left = nextChildAt[index] = next;
        box.depth = parent < index ? m_boxes[parent].depth + 1 : 0;
        next += box.width;
        m_rowStarts.resize(std::max<std::size_t>(m_rowStarts.size(), box.depth + 2));
        ++m_rowStarts[box.depth + 1];
    }
    std::partial_sum(m_rowStarts.begin(), m_rowStarts.end(), m_rowStarts.begin());
    std::iota(m_byRow.begin(), m_byRow.end(), 0);
    std::ranges::sort(m_byRow, {}, [this](std::uint32_t launch) {
        return (std::uint64_t{m_boxes[launch].depth} << 32) | m_boxes[launch].left;
    });
}

std::uint32_t LaunchLayout::firstPast(std::uint32_t depth, double x) const {
    if (depth >= this->depth())
        return noIndex;
    const auto row = std::span(m_byRow).subspan(m_rowStarts[depth], m_rowStarts[depth + 1] - m_rowStarts[depth]);
    const auto found = std::ranges::partition_point(
        row, [&](std::uint32_t launch) { return m_boxes[launch].left + m_boxes[launch].width <= x; });
    return found == row.end() ? noIndex : *found;
}

} // namespace enqlab
