#include "session/native_plan.h"

#include "formats/device_choice.h"

namespace enqlab {

std::optional<Finding> nativeRefusal(const Experiment &experiment, const Binding &binding, const Report &report) {
    if (report.device.reportsDeviceEnqueue)
        return std::nullopt;
    const auto &sites = report.analysis.sites;
    const QueueProperties &host = experiment.queue.hostProperties;
    std::string need;
    if (!sites.empty())
        need = "The source enqueues from the device.";
    else if (!binding.queueChoices.empty() || binding.request.root.kernel.usesDefaultQueue)
        need = "The kernel uses a device queue.";
    else if (experiment.queue.launchOnDeviceQueue || host.onDevice || host.onDeviceDefault)
        need = "The queue settings launch the root on a device queue.";
    else
        return std::nullopt;
    return Finding{.id = "native-enqueue-unsupported",
                   .place = sites.empty() ? SourcePlace() : sites.front().place,
                   .title = "This device has no device-side enqueue, so the native engine did not run",
                   .evidence =
                       need + ' ' + deviceLabel(report.device) +
                       " does not report the feature, and such drivers can hang or end the process when it is tried.",
                   .fix = "Switch to the portable engine, which runs on any device, or choose a device that reports "
                          "device-side enqueue."};
}

void planNativeQueues(Binding &binding, const Device &device) {
    QueueSettings &settings = binding.request.queue;
    settings.hasDeviceQueue = settings.hasDeviceQueue && device.reportsDeviceEnqueue;
    std::vector<DeviceQueue> queues;
    if (settings.hasDeviceQueue && settings.deviceProperties.onDevice)
        queues.push_back({.bytes = settings.sizeBytes, .isDefault = settings.deviceProperties.onDeviceDefault});
    for (const auto &bytes : furtherQueues(binding))
        queues.push_back({.bytes = bytes});
    bindQueues(binding, std::move(queues));
}

} // namespace enqlab
