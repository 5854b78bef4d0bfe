#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace enqlab {

/// What kernels can test for with the preprocessor, and so all that lowering may know of a device.
struct DeviceTraits {
    std::vector<std::string> extensions;
    std::uint32_t version = 120; ///< As __OPENCL_VERSION__.
    std::uint32_t addressBits = 64;
    bool images = true;

    bool operator==(const DeviceTraits &) const = default;
};

enum class DeviceKind : std::uint8_t { Cpu, Gpu, Other };

struct Device {
    std::uint32_t index = 0; ///< Over all platforms, in the loader's order.
    std::string platform;
    std::string name;
    std::string version;
    std::string driverVersion;
    DeviceKind kind = DeviceKind::Other;
    DeviceTraits traits;
    std::uint64_t maxGroupSize = 0;
    std::uint64_t localMemoryBytes = 0;
    std::uint64_t maxBufferBytes = 0;
    bool reportsDeviceEnqueue = false;
    std::uint64_t preferredQueueBytes = 0;
    std::uint64_t maxQueueBytes = 0;

    bool operator==(const Device &) const = default;
};

} // namespace enqlab
