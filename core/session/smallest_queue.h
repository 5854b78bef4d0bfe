#pragma once

#include "model/report.h"

namespace enqlab {

/// "Find the smallest queue" runs this: the experiment on the portable engine, in the largest queue of its profile.
/// Throws InputError.
[[nodiscard]] Experiment inLargestQueue(const Experiment &experiment);

struct SmallestQueue {
    std::optional<std::uint64_t> bytes; ///< Unset: none suffices, or the run could not tell.
    std::string statement;              ///< The answer and its grounds, fit to show.
};

/// What the report of that run shows. A queue with fewer slots than its peak would refuse, and one with as many runs
/// alike.
[[nodiscard]] SmallestQueue smallestQueueFrom(const Experiment &experiment, const Report &report);

} // namespace enqlab
