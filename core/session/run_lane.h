#pragma once

#include "session/run_job.h"
#include "session/session.h"

#include <QThread>

#include <atomic>
#include <condition_variable>
#include <mutex>

namespace enqlab {

/// The thread that runs experiments, and the rules for which of them are finished and shown.
/// Its public functions are for the Session's thread.
class RunLane {
public:
    explicit RunLane(Session &session);
    ~RunLane();
    RunLane(const RunLane &) = delete;
    RunLane &operator=(const RunLane &) = delete;
    RunLane(RunLane &&) = delete;
    RunLane &operator=(RunLane &&) = delete;

    void submit(const Experiment &experiment, const RunPolicy &policy, const DriverEnvironment &environment);
    void stop();
    [[nodiscard]] bool isBusy() const { return m_newest != nullptr && m_newest != m_answered; }

private:
    using Clock = std::chrono::steady_clock;

    struct Order {
        Experiment experiment;
        RunPolicy policy;
        DriverEnvironment environment;
    };
    using OrderPointer = std::shared_ptr<const Order>;

    void serve();
    OrderPointer nextOrder();
    void carryOut(const OrderPointer &order, Lowerer &lowerer, Runner &runner);
    void refineWhenIdle(const OrderPointer &order, RunJob job);
    void publishProgress(const OrderPointer &order, const Report &report);
    void publishEnd(const OrderPointer &order, const ReportPointer &report, const std::string &rejection);
    void post(const OrderPointer &order, std::function<void()> signal);
    Interruption interruptionOfRun();
    Interruption interruptionOfSearch();

    Session &m_session;

    // On the Session's thread.
    OrderPointer m_newest;
    OrderPointer m_answered;

    // On the lane's.
    Clock::time_point m_phaseBegan;
    Clock::time_point m_progressDue;
    RunPhase m_phase = RunPhase::Building;

    // Shared.
    std::mutex m_mutex;
    std::condition_variable m_changed;
    OrderPointer m_waiting;
    OrderPointer m_current;
    bool m_stopped = false;
    bool m_closing = false;
    std::atomic<bool> m_progressUnread = false;

    std::unique_ptr<QThread> m_thread;
};

} // namespace enqlab
