#pragma once

#include "session/lowerer.h"
#include "session/runner.h"
#include "session/session.h"

#include <QThread>

#include <condition_variable>
#include <mutex>

namespace enqlab {

/// The thread that lists devices and analyses sources, with helpers of its own, so that neither waits for a run.
class QueryLane {
public:
    explicit QueryLane(Session &session);
    ~QueryLane();
    QueryLane(const QueryLane &) = delete;
    QueryLane &operator=(const QueryLane &) = delete;
    QueryLane(QueryLane &&) = delete;
    QueryLane &operator=(QueryLane &&) = delete;

    void listDevices(const DriverEnvironment &environment);
    void analyse(const Experiment &experiment, const DriverEnvironment &environment);

private:
    void serve();
    [[nodiscard]] std::string refreshDevices(const DriverEnvironment &environment);
    [[nodiscard]] Analysis analysisOf(const Experiment &experiment, Lowerer &lowerer);
    [[nodiscard]] Interruption interruption();

    Session &m_session;

    // On the lane's thread.
    DeviceList m_devices;
    std::optional<DriverEnvironment> m_listedIn;

    // Shared.
    std::mutex m_mutex;
    std::condition_variable m_changed;
    DriverEnvironment m_environment;
    std::optional<Experiment> m_toAnalyse;
    std::uint64_t m_analysesAsked = 0; ///< Written only on the Session's thread.
    bool m_listingWanted = false;
    bool m_closing = false;

    std::unique_ptr<QThread> m_thread;
};

} // namespace enqlab
