#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace enqlab {

/// `262,144`
[[nodiscard]] std::string grouped(std::uint64_t number);

/// `1 launch`, `2,048 launches`. Without a plural, the singular gains an s.
[[nodiscard]] std::string counted(std::uint64_t number, std::string_view singular, std::string_view plural = {});

[[nodiscard]] std::string joinedWith(const std::vector<std::string> &parts, std::string_view separator = ", ");

} // namespace enqlab
