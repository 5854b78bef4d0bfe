#pragma once

#include "model/device.h"

#include <string>
#include <string_view>
#include <vector>

namespace enqlab {

/// What Experiment::device means: an index, part of a name in any letter case, or with no text a CPU device.
/// Throws InputError, which lists the devices.
[[nodiscard]] const Device &chooseDevice(const std::vector<Device> &devices, std::string_view text);

/// The device's name, and its platform's.
[[nodiscard]] std::string deviceLabel(const Device &device);

} // namespace enqlab
