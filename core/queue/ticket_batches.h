#pragma once

#include "queue/device_log.h"

// Cores that take their places in the log one by one fight over its counter, and are slower than one core alone. So a
// CPU's workers take several at once. Those that they leave unused are gaps, and could cause a refusal that is not due.

namespace enqlab {

/// The queue seemed full while workers held batches, so the run must start again without them.
struct TicketsRanShort : std::runtime_error {
    TicketsRanShort() : std::runtime_error("the queue's tickets ran short") {}
};

/// Decides where batches pay, and where the queue will in all likelihood have room for them.
class TicketPolicy {
public:
    /// With no workers there are never batches.
    explicit TicketPolicy(std::uint64_t workers) : m_workers(workers) {}

    /// How many tickets a worker takes at once, or 0. To be asked once for each generation.
    [[nodiscard]] std::uint32_t batchFor(std::uint64_t launches, std::uint32_t freeSlots);

private:
    std::uint64_t m_workers;
    std::uint64_t m_earlierLaunches = 1;
};

/// Moves the last records into the gaps, and gives the number of records that there are.
[[nodiscard]] std::uint32_t closeGaps(std::span<Word> log, std::uint32_t recordWords, std::uint32_t tickets);

} // namespace enqlab
