#pragma once

#include "model/experiment.h"
#include "model/protocol.h"
#include "model/report.h"
#include "session/run_policy.h"

#include <QObject>
#include <QString>

#include <memory>

namespace enqlab {

class QueryLane;
class RunLane;

using ReportPointer = std::shared_ptr<const Report>;

enum class RunPhase : std::uint8_t { Building, Running };

/// Runs experiments on a worker thread, through helper processes. No call blocks, and signals arrive on the caller's
/// thread. The newest request of each kind replaces any that waits. A stale result is dropped, unless only settings
/// have changed since: a dragged slider keeps yielding reports, in order, and its last value's comes last.
class Session : public QObject {
    Q_OBJECT
public:
    explicit Session(QObject *parent = nullptr);
    ~Session() override;

    /// These apply from the next request on.
    void setDriverEnvironment(const DriverEnvironment &environment);
    void setPolicy(const RunPolicy &policy);

    void listDevices();

    /// Parses the source and runs nothing. It does not wait for a run.
    void analyse(const Experiment &experiment);

    /// Ends in reportAvailable() or runRejected(), unless a newer run replaces it.
    void run(const Experiment &experiment);

    /// The run in progress ends as cancelled, with its trace so far.
    void stop();

    /// Whether the newest run has yet to end in a signal.
    [[nodiscard]] bool isBusy() const;

signals:
    void devicesAvailable(const enqlab::DeviceList &devices);

    /// A driver crashed or hung while it was asked. devicesAvailable() follows, with what the others have.
    void listingFailed(const QString &reason);
    void analysisAvailable(const enqlab::Analysis &analysis);
    void phaseChanged(enqlab::RunPhase phase);

    /// A run's report so far: its trace has totals, generations and output, but no list of launches.
    void progressAvailable(const enqlab::ReportPointer &report);
    void reportAvailable(const enqlab::ReportPointer &report);

    /// The last report again, now that a second run has found what size of queue would have sufficed.
    void reportRefined(const enqlab::ReportPointer &report);

    /// The settings cannot be run as they are: an argument is malformed, say, or no kernel is the evident root.
    void runRejected(const QString &reason);

private:
    DriverEnvironment m_environment;
    RunPolicy m_policy;
    std::unique_ptr<RunLane> m_runs;
    std::unique_ptr<QueryLane> m_queries;
};

} // namespace enqlab
