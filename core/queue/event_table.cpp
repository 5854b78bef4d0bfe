#include "queue/event_table.h"

#include <algorithm>

namespace enqlab {

std::uint32_t EventTable::checkedIndex(Word index) const {
    if (index >= m_table.size() || m_table[index].holds == 0)
        throw DamagedQueue("a launch names an event that does not exist");
    return static_cast<std::uint32_t>(index);
}

std::uint64_t EventTable::stillReferenced() const {
    return std::ranges::count_if(m_table,
                                 [](const enq_event_slot &slot) { return slot.holds != 0 && slot.references != 0; });
}

void EventTable::complete(std::uint32_t event, std::int32_t status, const LaunchTimes &times) {
    enq_event_slot &slot = m_table[event];
    slot.status = status;
    std::ranges::copy(times, slot.times);
    if (slot.profileAddress != 0)
        m_captures.push_back({std::exchange(slot.profileAddress, 0), times});
    dropHold(event);
}

void EventTable::dropHold(std::uint32_t event) {
    enq_event_slot &slot = m_table[event];
    if (slot.holds == 0 || slot.queue >= m_freeByQueue.size())
        throw DamagedQueue("an event that a launch holds is gone");
    if (--slot.holds == 0)
        ++m_freeByQueue[slot.queue];
}

} // namespace enqlab
