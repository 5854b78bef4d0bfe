#pragma once

#include "engine/devices.h"
#include "engine/native/host_calls.h"

namespace enqlab {

/// The contexts and queues that the settings ask for, made with exactly their properties, valid or not.
class RealQueues {
public:
    RealQueues(const FoundDevice &device, const RunRequest &request, HostCalls &calls)
        : m_device(device), m_request(request), m_calls(calls) {}

    /// Kernels run in `first`, which is made here if it is null. Throws cl::Error at the first call that fails.
    void create(cl::Context &first);

    /// What the settings call the host queue, and the device queue. Their properties may say otherwise.
    [[nodiscard]] const cl::CommandQueue &host() const { return m_hostQueues.front(); }
    [[nodiscard]] const cl::CommandQueue &device() const { return m_configured; }

    /// A queue that takes commands from the host, whatever the settings.
    [[nodiscard]] const cl::CommandQueue &transfers() const { return m_transfers; }

    /// For a `queue_t` argument. Null past the end of the request's device queues.
    [[nodiscard]] cl_command_queue deviceQueue(std::uint32_t index) const;

    [[nodiscard]] std::uint32_t hostQueuesCreated() const { return m_hostQueuesCreated; }
    [[nodiscard]] std::uint64_t deviceQueueBytes() const;

private:
    void createHostQueues();
    void createDeviceQueues();
    cl::CommandQueue createQueue(const QueueProperties &properties, std::optional<std::uint64_t> bytes = {});

    const FoundDevice &m_device;
    const RunRequest &m_request;
    HostCalls &m_calls;
    std::vector<cl::Context> m_contexts;
    std::vector<cl::CommandQueue> m_hostQueues;
    std::vector<cl::CommandQueue> m_deviceQueues;
    cl::CommandQueue m_configured;
    cl::CommandQueue m_transfers;
    std::uint32_t m_hostQueuesCreated = 0;
};

} // namespace enqlab
