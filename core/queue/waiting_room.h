#pragma once

#include "queue/event_table.h"

#include <map>

namespace enqlab {

/// A command that outlives its generation's log, because it waits for events or is a marker.
struct ParkedCommand {
    std::vector<Word> words;
    std::uint32_t launch = noIndex; ///< In the trace.
    std::uint32_t scope = noIndex;
    std::int32_t status = 0; ///< Negative if an awaited event has failed.

    [[nodiscard]] Command command() const { return Command(words.data()); }
};

/// Keeps commands until every event of their wait lists has a status.
class WaitingRoom {
public:
    explicit WaitingRoom(EventTable &events) : m_events(events) {}

    /// Throws DamagedQueue.
    void park(ParkedCommand parked);

    /// The event's status has just been set.
    void wake(std::uint32_t event);

    /// Kernels set these without telling the log.
    void wakeForUserEvents();

    /// Those that wait no more, in the order in which that came about.
    [[nodiscard]] std::vector<ParkedCommand> takeResolved() { return std::exchange(m_resolved, {}); }

    [[nodiscard]] std::size_t size() const { return m_waiters.size() + m_resolved.size(); }

    /// Of the commands that wait for a user event; of all, if they only wait for each other.
    [[nodiscard]] std::vector<std::uint32_t> blockedSites() const;

private:
    struct Waiter {
        ParkedCommand parked;
        std::size_t pending = 0;
    };

    void observe(ParkedCommand &parked, std::uint32_t event);

    EventTable &m_events;
    std::uint64_t m_nextTicket = 0;
    std::map<std::uint64_t, Waiter> m_waiters;
    std::map<std::uint32_t, std::vector<std::uint64_t>> m_ticketsByEvent;
    std::vector<ParkedCommand> m_resolved;
};

} // namespace enqlab
