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

    bool operator==(const LineCounts &) const = default;
};

/// One entry for each line that holds a call site; none if the run counted nothing.
[[nodiscard]] std::vector<LineCounts> countsByLine(const Report &report);

} // namespace enqlab
