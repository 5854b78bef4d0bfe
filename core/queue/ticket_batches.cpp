#include "queue/ticket_batches.h"

#include <algorithm>
#include <utility>

namespace enqlab {

std::uint32_t TicketPolicy::batchFor(std::uint64_t launches, std::uint32_t freeSlots) {
    constexpr std::uint32_t batch = 16;
    const std::uint64_t expected =
        launches * launches / std::exchange(m_earlierLaunches, std::max<std::uint64_t>(launches, 1));
    const std::uint64_t mostGaps = m_workers * batch;
    return m_workers != 0 && expected >= mostGaps && expected < freeSlots && expected * 3 / 2 + mostGaps <= freeSlots
               ? batch
               : 0;
}

std::uint32_t closeGaps(std::span<Word> log, std::uint32_t recordWords, std::uint32_t tickets) {
    const auto wordsAt = [&](std::uint32_t index) { return log.data() + std::size_t{index} * recordWords; };
    const auto recordAt = [&](std::uint32_t index) { return reinterpret_cast<enq_record *>(wordsAt(index)); };
    std::uint32_t end = tickets;
    for (std::uint32_t index = 0; index < end; ++index)
        while (recordAt(index)->site == ENQ_GAP && index < --end) {
            std::copy_n(wordsAt(end), recordWords, wordsAt(index));
            if (std::uint32_t &details = recordAt(index)->details; details != 0)
                details += (end - index) * recordWords;
        }
    return end;
}

} // namespace enqlab
