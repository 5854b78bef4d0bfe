#include "session/session.h"

#include "session/query_lane.h"
#include "session/run_lane.h"

namespace enqlab {

Session::Session(QObject *parent)
    : QObject(parent), m_runs(std::make_unique<RunLane>(*this)), m_queries(std::make_unique<QueryLane>(*this)) {}

Session::~Session() = default;

void Session::setDriverEnvironment(const DriverEnvironment &environment) {
    m_environment = environment;
}

void Session::setPolicy(const RunPolicy &policy) {
    m_policy = policy;
}

void Session::listDevices() {
    m_queries->listDevices(m_environment);
}

void Session::analyse(const Experiment &experiment) {
    m_queries->analyse(experiment, m_environment);
}

void Session::run(const Experiment &experiment) {
    m_runs->submit(experiment, m_policy, m_environment);
}

void Session::stop() {
    m_runs->stop();
}

bool Session::isBusy() const {
    return m_runs->isBusy();
}

} // namespace enqlab
