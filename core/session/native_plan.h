#pragma once

#include "session/binding.h"

namespace enqlab {

/// Why the native engine must not try this experiment on the report's device. Drivers that do not report device-side
/// enqueue hang or end the process on it.
[[nodiscard]] std::optional<Finding> nativeRefusal(const Experiment &experiment, const Binding &binding,
                                                   const Report &report);

/// Gives the request the device queues that a real driver is to create: none where the device has no such thing.
void planNativeQueues(Binding &binding, const Device &device);

} // namespace enqlab
