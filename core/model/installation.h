#pragma once

#include <filesystem>
#include <string_view>

namespace enqlab {

/// For a program that lies outside the installation: where that is. Call it before anything else.
void useInstallation(const std::filesystem::path &prefix);

/// A path below the data folder, which holds `kernels/` and `resources/`.
[[nodiscard]] std::filesystem::path dataPath(std::string_view relative);

/// Where `enqlab-lower` or `enqlab-runner` lies.
[[nodiscard]] std::filesystem::path helperPath(std::string_view name);

} // namespace enqlab
