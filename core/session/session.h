#pragma once

#include "model/experiment.h"
#include "model/protocol.h"
#include "model/report.h"

#include <QObject>
#include <QString>

#include <map>
#include <memory>
#include <string>

namespace enqlab {

using ReportPointer = std::shared_ptr<const Report>;

/// Variables for the process that holds the driver. They are the user's own setting, and never part of an experiment.
using DriverEnvironment = std::map<std::string, std::string>;

enum class RunPhase : std::uint8_t { Building, Running };

/// Runs experiments on a worker thread, through helper processes. No call blocks, and signals arrive on the caller's
/// thread. The newest request of each kind replaces any that waits, and a stale result is dropped.
class Session : public QObject {
    Q_OBJECT
public:
    explicit Session(QObject *parent = nullptr);
    ~Session() override;

    /// It applies from the next run or listing on.
    void setDriverEnvironment(const DriverEnvironment &environment);

    void listDevices();

    /// Parses the source and runs nothing. It does not wait for a run.
    void analyse(const Experiment &experiment);

    /// Ends in reportAvailable() or runRejected(), unless a newer run replaces it.
    void run(const Experiment &experiment);

    /// The run in progress ends as cancelled, with its trace so far.
    void stop();

signals:
    void devicesAvailable(const enqlab::DeviceList &devices);
    void analysisAvailable(const enqlab::Analysis &analysis);
    void phaseChanged(enqlab::RunPhase phase);

    /// A run's report so far: its trace has totals, generations and output, but no list of launches.
    void progressAvailable(const enqlab::ReportPointer &report);
    void reportAvailable(const enqlab::ReportPointer &report);

    /// The settings cannot be run as they are: an argument is malformed, say, or no kernel is the evident root.
    void runRejected(const QString &reason);

private:
    class Worker;
    std::unique_ptr<Worker> m_worker;
};

} // namespace enqlab
