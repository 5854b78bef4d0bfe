#pragma once

#include "model/recording.h"
#include "model/run.h"
#include "queue/device_log.h"
#include "queue/queue_state.h"

#include <functional>

namespace enqlab {

/// Makes a Recording within its budgets.
class Recorder {
public:
    using ReadBuffer = std::function<Bytes(const std::string &name)>;

    /// The request must outlive this.
    explicit Recorder(const RunRequest &request, std::uint64_t snapshotBudget = Recording::snapshotBudget);

    /// Reads the buffers, if this is a generation to look at.
    void endGeneration(std::uint64_t generation, const ReadBuffer &read);

    /// How many generations after this one can end unseen.
    [[nodiscard]] std::uint64_t unseenAfter(std::uint64_t generation) const;

    /// The log's first record is the launch `firstLaunch` of the trace. Throws DamagedQueue.
    void keepCaptures(const DeviceLog &log, std::size_t firstLaunch);

    void keepAddresses(const QueueState &state);

    [[nodiscard]] Recording &recording() { return m_recording; }

private:
    [[nodiscard]] std::uint64_t snapshotBytes() const;
    void thinOut();

    const RunRequest &m_request;
    std::uint64_t m_snapshotBudget;
    Recording m_recording;
    bool m_capturesAreFull = false;
};

} // namespace enqlab
