#include "formats/toml_text.h"

#include "formats/text.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace enqlab {
namespace {

/// TOML's escapes include JSON's. Bytes that are not UTF-8 would make the file unreadable, and become U+FFFD.
std::string escapedString(std::string_view text) {
    return replacedAll(nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace), "\x7F",
                       "\\u007F");
}

} // namespace

std::string tomlString(std::string_view text) {
    std::string escaped = escapedString(text);
    const auto isControl = [](unsigned char c) { return (c < ' ' && c != '\n' && c != '\t') || c == 0x7F; };
    if (text.find('\n') == std::string_view::npos || text.find("'''") != std::string_view::npos ||
        std::ranges::any_of(text, isControl))
        return escaped;
    return "'''\n" + nlohmann::json::parse(escaped).get<std::string>() + "'''";
}

std::string tomlKey(std::string_view key) {
    const auto isBare = [](unsigned char c) { return c < 0x80 && (std::isalnum(c) != 0 || c == '_' || c == '-'); };
    return !key.empty() && std::ranges::all_of(key, isBare) ? std::string(key) : escapedString(key);
}

} // namespace enqlab
