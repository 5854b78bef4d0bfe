#pragma once

#include "session/session.h"

#include <string>
#include <vector>

namespace enqlab {

/// How one run of a series ended.
struct SeriesResult {
    std::size_t index = 0;
    Experiment experiment;
    ReportPointer report;  ///< Null if the settings were rejected,
    std::string rejection; ///< for this reason.
};

/// Runs experiments one after another in a Session of its own, so that a slider's runs go on beside it.
class Series : public QObject {
    Q_OBJECT
public:
    explicit Series(QObject *parent = nullptr);

    void setDriverEnvironment(const DriverEnvironment &environment);

    /// Replaces any series in progress.
    void start(std::vector<Experiment> experiments);

    /// Nothing more is signalled.
    void cancel();

signals:
    void resultAvailable(const enqlab::SeriesResult &result);
    void finished();

private:
    void advance(const ReportPointer &report, const std::string &rejection);

    Session m_session;
    std::vector<Experiment> m_experiments;
    std::size_t m_next = 0;
};

/// "Will it run elsewhere?": the experiment on the portable engine, once for each available profile.
[[nodiscard]] std::vector<Experiment> underEveryProfile(const Experiment &experiment);

/// "Compare engines": the experiment as it is, then on the other engine. The native one gets a device that reports
/// device-side enqueue, if there is one.
[[nodiscard]] std::vector<Experiment> onBothEngines(const Experiment &experiment, const std::vector<Device> &devices);

} // namespace enqlab
