#include "session/runner.h"

#include "model/installation.h"

#include <QStandardPaths>

namespace enqlab {
namespace {

constexpr double listingLimitSeconds = 30;

} // namespace

Runner::Runner() {
    setCommand(runnerCommand({}));
}

void Runner::setCommand(const HelperCommand &command) {
    if (command != m_command)
        forgetDevices();
    m_command = command;
    m_helper.setCommand(command);
}

const DeviceList &Runner::devices(const std::function<Interruption()> &interruption) {
    if (!m_devices)
        m_devices = m_helper.ask<DeviceList>(ListDevices(),
                                             {.limitSeconds = listingLimitSeconds, .interruption = interruption});
    return *m_devices;
}

RunResult Runner::run(const RunRequest &request, const Supervision &supervision) {
    auto result = m_helper.ask<RunResult>(request, supervision);
    // After these, a driver's state cannot be trusted with the next run.
    if (result.ending == RunResult::Ending::HostError || result.ending == RunResult::Ending::MemoryError)
        end();
    return result;
}

HelperCommand runnerCommand(const DriverEnvironment &environment) {
    return {.program = helperPath("enqlab-runner"), .environment = environment};
}

std::optional<HelperCommand> memoryCheckerCommand(const DriverEnvironment &environment) {
    // Its launcher knows where its library lies, and works with every loader.
    const QString program = QStandardPaths::findExecutable(QStringLiteral("oclgrind"));
    if (program.isEmpty())
        return std::nullopt;
    return HelperCommand{
        program.toStdString(),
        {"--data-races", "--uninitialized", "--global-mem-size", "2147483648", helperPath("enqlab-runner")},
        environment};
}

} // namespace enqlab
