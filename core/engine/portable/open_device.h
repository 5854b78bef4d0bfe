#pragma once

#include "engine/devices.h"

namespace enqlab {

/// A device with a context and an in-order queue.
struct OpenDevice {
    explicit OpenDevice(FoundDevice device)
        : found(std::move(device)), context(found.handle), queue(context, found.handle) {}

    FoundDevice found;
    cl::Context context;
    cl::CommandQueue queue;
};

} // namespace enqlab
