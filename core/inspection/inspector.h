#pragma once

#include "inspection/cell_history.h"
#include "inspection/item_steps.h"
#include "inspection/race_finder.h"
#include "queue/queue_model.h"

namespace enqlab::inspection {

/// An event has travelled in a way that is rare, and that lets no access stand for another. The run must start again,
/// with Inspector's `allAreSingular`.
struct EventsRoam : std::runtime_error {
    EventsRoam() : std::runtime_error("events roam") {}
};

/// All that the host does for one inspected run, but for moving the data.
///
///     for each tree:  announceTree();  for each generation:  startGeneration();  take()…;  endGeneration();
class Inspector {
public:
    /// The request must have a plan, and must outlive this.
    Inspector(const RunRequest &request, bool allAreSingular);

    [[nodiscard]] const Regions &regions() const { return m_regions; }

    /// Of the buffers on the device, by their names.
    void setAddresses(const std::map<std::string, std::uint64_t> &addresses);

    void announceTree(const std::string &kernel, LaunchNames::Role role) { m_nextTree = {kernel, role}; }

    /// Sets the members that hold the query.
    void startGeneration(const QueueModel &model, enq_watch &watch);

    void take(std::span<const enq_note> notes);

    /// One for each access of the plan.
    void takeFaults(std::span<const enq_fault> faults);

    /// There was room for only so many notes of this generation.
    void loseNotes(std::uint64_t limit);

    /// Gives the log's records in the order of their paths, which is how they must be numbered. Throws EventsRoam or
    /// DamagedQueue.
    [[nodiscard]] std::vector<std::uint32_t> endGeneration(const DeviceLog &log);

    /// Adds the findings and the inspection. The counts are by statement.
    void report(std::span<const std::uint64_t> counts, RunResult &result);

    /// How many have been taken of the notes of the generation that was running.
    enum class LastNotes : std::uint8_t { None, Some, All };

    /// In place of report(). The last finding says what was not checked.
    [[nodiscard]] std::vector<Finding> findingsOfUnfinishedRun(LastNotes taken);

private:
    struct Enqueue {
        std::uint64_t captures = 0; ///< Where they lie in the log.
        Moment moment;
        std::uint32_t step = noIndex;
    };

    struct EventSlot {
        Awaited awaited;
        std::uint64_t handle = 0; ///< Of a user event.
    };

    [[nodiscard]] std::vector<Finding> findings() const;
    void startTree(std::uint32_t firstLaunch);
    void takeOther(const enq_note &note, std::uint32_t launch);
    void noteWrite(const enq_note &note, std::uint32_t launch);
    [[nodiscard]] std::uint32_t launchOf(std::uint32_t ordinal) const {
        return ordinal < m_launchOfOrdinal.size() ? m_launchOfOrdinal[ordinal] : noIndex;
    }
    [[nodiscard]] std::vector<Enqueue> enqueuesOf(const DeviceLog &log);
    void enlist(const Command &command, const Enqueue &enqueue, std::uint32_t earlier);
    void addToHash(std::uint64_t number);
    void stopFindingRaces(const std::string &limit, const std::string &fix);

    const RunRequest &m_request;
    const WatchPlan &m_plan;
    bool m_allAreSingular;
    std::uint32_t m_soughtStatement = noIndex;
    Regions m_regions;
    LaunchOrder m_order;
    LaunchNames m_names;
    Vocabulary m_words;
    RaceFinder m_races;
    CellHistory m_history;
    ItemSteps m_steps;
    CellMarks m_written;
    Inspection m_inspection;
    std::vector<Finding> m_findings;
    std::vector<bool> m_isFaultReported; ///< By access.

    std::pair<std::string, LaunchNames::Role> m_nextTree;
    std::uint32_t m_firstLaunch = 0; ///< In the tree's trace.
    std::uint32_t m_tracedGenerations = 0;
    std::uint32_t m_generation = 0; ///< Of the tree.
    bool m_findsRaces = true;
    std::vector<bool> m_isWithinAsked;           ///< By launch: whether its writes were asked for.
    std::map<std::uint32_t, EventSlot> m_events; ///< By their indices on the device.

    std::vector<std::uint32_t> m_launchOfOrdinal;
    std::uint32_t m_stepOrdinal = noIndex;
    std::vector<Enqueue> m_enqueues;
};

} // namespace enqlab::inspection
