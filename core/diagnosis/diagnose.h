#pragma once

#include "model/report.h"
#include "queue/profile.h"

namespace enqlab {

/// How a helper process ended before it had answered.
struct HelperDeath {
    std::optional<int> signal; ///< The one that killed it,
    int exitStatus = 0;        ///< or else what it passed to exit().
};

/// How far the helpers had come when the run ended.
enum class Stage : std::uint8_t { Lowering, Building, Running };

/// The same experiment, run again with the largest queue that its profile allows.
struct RoomyRun {
    TraceTotals totals;    ///< As far as it came.
    bool finished = false; ///< It neither timed out nor crashed.
};

/// All that is known when a run is over.
struct Evidence {
    const Experiment &experiment;
    const Profile &profile;
    /// With the outcome that the session saw, and the findings of the options, lowering, the engine and the checks.
    const Report &report;
    Stage stage = Stage::Running;
    std::optional<HelperDeath> death;
    std::string_view helperOutput; ///< The helper's standard error during this run, which holds Oclgrind's reports.
    std::optional<RoomyRun> roomyRun;
    bool memoryCheckerInstalled = true;
};

struct Diagnosis {
    /// The report's own, unless Oclgrind found a fault, or the profile's driver would have died of a refusal.
    Outcome outcome = Outcome::Ok;
    std::optional<FailedCall> hostError;
    std::vector<Finding> findings; ///< The report's own and the new ones, errors first.
    std::optional<std::uint64_t> sufficientQueueBytes;
};

[[nodiscard]] Diagnosis diagnose(const Evidence &evidence);

/// Puts a diagnosis into its report, whose host calls then end at the one that failed.
void record(Diagnosis diagnosis, Report &report);

/// Whether the queue filled, and only a RoomyRun can tell what size would have sufficed: refused launches never
/// showed what they would have enqueued. Without one, the finding gives a lower bound.
[[nodiscard]] bool needsRoomyRun(const Report &report, const Profile &profile);

/// What to say of a device list that is empty.
[[nodiscard]] Finding noPlatform(const std::optional<FailedCall> &error);

} // namespace enqlab
