#pragma once

#include <filesystem>
#include <string_view>

namespace enqlab {

/// A path below the data folder, which holds `kernels/` and `resources/`.
[[nodiscard]] std::filesystem::path dataPath(std::string_view relative);

/// Where `enqlab-lower` or `enqlab-runner` lies.
[[nodiscard]] std::filesystem::path helperPath(std::string_view name);

} // namespace enqlab
