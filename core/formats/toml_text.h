#pragma once

#include <string>
#include <string_view>

namespace enqlab {

/// Text of several lines stays as it is, between triple quotes, wherever TOML allows.
[[nodiscard]] std::string tomlString(std::string_view text);
[[nodiscard]] std::string tomlKey(std::string_view key);

} // namespace enqlab
