#pragma once

#include "session/driver_sifting.h"

namespace enqlab {

/// `enqlab-runner`, and the devices that it sees.
class Runner {
public:
    Runner();

    /// A change ends the process, and forgets its devices.
    void setCommand(const HelperCommand &command);

    /// Ends the process too, since a loader looks for drivers only once.
    void forgetDevices();

    /// Throws HelperEnded, as does run().
    [[nodiscard]] const DeviceList &devices(const Supervision &supervision);
    [[nodiscard]] RunResult run(const RunRequest &request, const Supervision &supervision);

    /// About drivers that were left out of the list.
    [[nodiscard]] const std::vector<Finding> &driverFindings() const { return m_driverFindings; }
    [[nodiscard]] const std::string &output() const { return m_helper.output(); }

private:
    void use(const SiftedDrivers &drivers);

    HelperCommand m_command;
    Helper m_helper;
    std::optional<DeviceList> m_devices;
    std::vector<Finding> m_driverFindings;
};

[[nodiscard]] HelperCommand runnerCommand(const DriverEnvironment &environment);

/// The runner with Oclgrind as its only driver. Unset where that is not installed.
[[nodiscard]] std::optional<HelperCommand> memoryCheckerCommand(const DriverEnvironment &environment);

} // namespace enqlab
