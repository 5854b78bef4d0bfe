#pragma once

#include "model/report.h"

#include <cstdint>
#include <string>
#include <vector>

namespace enqlab {

/// What happened to the enqueues on one line of the source.
struct LineCounts {
    std::string file;
    std::uint32_t line = 0;
    std::uint64_t accepted = 0;
    std::uint64_t refused = 0;
    bool refusedAtLeast = false;

    bool operator==(const LineCounts &) const = default;
};

/// One entry for each line that holds a call site; none if the run counted nothing.
[[nodiscard]] std::vector<LineCounts> countsByLine(const Report &report);

/// The same, up to the end of a generation. Part-way through the refusals of several lines, theirs are lower bounds.
[[nodiscard]] std::vector<LineCounts> countsByLine(const Report &report, std::uint32_t generation);

} // namespace enqlab
