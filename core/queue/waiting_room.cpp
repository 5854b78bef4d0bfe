#include "queue/waiting_room.h"

#include <set>

namespace enqlab {

void WaitingRoom::park(ParkedCommand parked) {
    const std::uint64_t ticket = m_nextTicket++;
    std::size_t pending = 0;
    for (const Word entry : parked.command().waitList()) {
        const std::uint32_t event = m_events.checkedIndex(entry);
        if (m_events.isPending(event)) {
            m_ticketsByEvent[event].push_back(ticket);
            ++pending;
        } else {
            observe(parked, event);
        }
    }
    if (pending == 0)
        m_resolved.push_back(std::move(parked));
    else
        m_waiters.emplace_hint(m_waiters.end(), ticket, Waiter{std::move(parked), pending});
}

void WaitingRoom::observe(ParkedCommand &parked, std::uint32_t event) {
    if (parked.status == 0)
        parked.status = m_events.status(event);
    m_events.dropHold(event);
}

void WaitingRoom::wake(std::uint32_t event) {
    const auto tickets = m_ticketsByEvent.extract(event);
    if (!tickets)
        return;
    for (const std::uint64_t ticket : tickets.mapped()) {
        Waiter &waiter = m_waiters.at(ticket);
        observe(waiter.parked, event);
        if (--waiter.pending == 0) {
            m_resolved.push_back(std::move(waiter.parked));
            m_waiters.erase(ticket);
        }
    }
}

void WaitingRoom::wakeForUserEvents() {
    for (auto next = m_ticketsByEvent.begin(); next != m_ticketsByEvent.end();)
        if (const std::uint32_t event = next++->first; !m_events.isPending(event))
            wake(event);
}

std::vector<std::uint32_t> WaitingRoom::blockedSites() const {
    std::set<std::uint32_t> atUserEvents;
    std::set<std::uint32_t> all;
    for (const auto &[event, tickets] : m_ticketsByEvent)
        for (const std::uint64_t ticket : tickets)
            (m_events.isUser(event) ? atUserEvents : all).insert(m_waiters.at(ticket).parked.command().record().site);
    const std::set<std::uint32_t> &sites = atUserEvents.empty() ? all : atUserEvents;
    return {sites.begin(), sites.end()};
}

} // namespace enqlab
