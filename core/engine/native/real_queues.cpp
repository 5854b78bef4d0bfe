#include "engine/native/real_queues.h"

#include "queue/host_model.h"

namespace enqlab {
namespace {

cl_command_queue_properties propertyBits(const QueueProperties &properties) {
    return (properties.onDevice ? CL_QUEUE_ON_DEVICE : 0) |
           (properties.onDeviceDefault ? CL_QUEUE_ON_DEVICE_DEFAULT : 0) |
           (properties.outOfOrder ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0) |
           (properties.profiling ? CL_QUEUE_PROFILING_ENABLE : 0);
}

} // namespace

void RealQueues::create(cl::Context &first) {
    for (std::uint32_t index = 0; index < m_request.queue.contexts; ++index) {
        const bool isKept = index == 0 && first() != nullptr;
        m_contexts.push_back(isKept ? first : cl::Context(m_device.handle));
        m_calls.note("clCreateContext", "context " + std::to_string(index) + (isKept ? ", in an earlier run" : ""),
                     CL_SUCCESS, index);
        first = m_contexts.front();
        if (index == 0 && m_request.queue.deviceQueueFirst)
            createDeviceQueues();
        createHostQueues();
        if (index == 0 && !m_request.queue.deviceQueueFirst)
            createDeviceQueues();
    }
    m_transfers = m_request.queue.hostProperties.onDevice ? cl::CommandQueue(first, m_device.handle) : host();
}

void RealQueues::createHostQueues() {
    for (std::uint32_t index = 0; index < m_request.queue.hostQueues; ++index)
        m_hostQueues.push_back(createQueue(m_request.queue.hostProperties));
}

void RealQueues::createDeviceQueues() {
    const QueueSettings &settings = m_request.queue;
    if (settings.hasDeviceQueue) {
        m_configured = createQueue(settings.deviceProperties, settings.sizeBytes);
        if (settings.deviceProperties.onDevice)
            m_deviceQueues.push_back(m_configured);
    }
    while (m_deviceQueues.size() < m_request.deviceQueues.size())
        m_deviceQueues.push_back(
            createQueue({.onDevice = true, .outOfOrder = true}, m_request.deviceQueues[m_deviceQueues.size()].bytes));
}

cl::CommandQueue RealQueues::createQueue(const QueueProperties &properties, std::optional<std::uint64_t> bytes) {
    const auto context = static_cast<std::uint32_t>(m_contexts.size() - 1);
    const bool hasNewCall = m_device.description.traits.version >= 200;
    const std::array<cl_queue_properties, 5> list{CL_QUEUE_PROPERTIES, propertyBits(properties),
                                                  bytes ? CL_QUEUE_SIZE : 0U, bytes.value_or(0), 0};
    cl_int code = CL_SUCCESS;
    cl::CommandQueue queue(
        hasNewCall ? clCreateCommandQueueWithProperties(m_contexts.back()(), m_device.handle(), list.data(), &code)
                   : clCreateCommandQueue(m_contexts.back()(), m_device.handle(), propertyBits(properties), &code));
    m_calls.note(hasNewCall ? "clCreateCommandQueueWithProperties" : "clCreateCommandQueue",
                 queueArguments(context, properties, bytes), code, context);
    m_hostQueuesCreated += properties.onDevice ? 0 : 1;
    return queue;
}

cl_command_queue RealQueues::deviceQueue(std::uint32_t index) const {
    return index < m_deviceQueues.size() ? m_deviceQueues[index]() : nullptr;
}

std::uint64_t RealQueues::deviceQueueBytes() const {
    cl_uint bytes = 0;
    if (!m_deviceQueues.empty())
        clGetCommandQueueInfo(deviceQueue(0), CL_QUEUE_SIZE, sizeof bytes, &bytes, nullptr);
    return bytes;
}

} // namespace enqlab
