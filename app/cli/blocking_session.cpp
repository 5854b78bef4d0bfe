#include "app/cli/blocking_session.h"

#include "model/input_error.h"

#include <QEventLoop>
#include <QTimer>

#include <atomic>
#include <csignal>
#include <iostream>

namespace enqlab::cli {
namespace {

std::atomic<bool> interrupted = false;

void noteInterrupt(int /*signal*/) {
    interrupted = true;
    std::signal(SIGINT, SIG_DFL); // A second one ends the program.
}

} // namespace

BlockingSession::BlockingSession(const DriverEnvironment &environment, const RunPolicy &policy) {
    m_session.setDriverEnvironment(environment);
    m_session.setPolicy(policy);
}

ReportPointer BlockingSession::run(const Experiment &experiment) {
    QEventLoop loop;
    ReportPointer result;
    std::string rejection;
    QObject::connect(&m_session, &Session::reportAvailable, &loop, [&](const ReportPointer &report) {
        result = report;
        loop.quit();
    });
    QObject::connect(&m_session, &Session::runRejected, &loop, [&](const QString &reason) {
        rejection = reason.toStdString();
        loop.quit();
    });
    m_session.run(experiment);
    if (interrupted)
        m_session.stop();
    waitOrStop(loop);
    if (!result)
        throw InputError(rejection);
    return result;
}

DeviceList BlockingSession::devices() {
    QEventLoop loop;
    DeviceList result;
    std::string failure;
    QObject::connect(&m_session, &Session::listingFailed, &loop,
                     [&](const QString &reason) { failure = reason.toStdString(); });
    QObject::connect(&m_session, &Session::devicesAvailable, &loop, [&](const DeviceList &list) {
        result = list;
        loop.quit();
    });
    m_session.listDevices();
    loop.exec();
    if (!failure.empty() && result.devices.empty())
        throw std::runtime_error(failure);
    if (!failure.empty())
        std::cerr << "enqlab-cli: " << failure << '\n';
    return result;
}

void BlockingSession::waitOrStop(QEventLoop &loop) {
    QTimer watch;
    QObject::connect(&watch, &QTimer::timeout, &loop, [this] {
        if (interrupted)
            m_session.stop();
    });
    watch.start(50);
    // It stays installed, so that Ctrl+C between two runs stops the next.
    [[maybe_unused]] static const auto previous = std::signal(SIGINT, noteInterrupt);
    loop.exec();
}

} // namespace enqlab::cli
