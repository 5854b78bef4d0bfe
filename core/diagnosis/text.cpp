#include "diagnosis/text.h"

#include <algorithm>
#include <charconv>

namespace enqlab::text {

std::vector<std::string_view> lines(std::string_view whole) {
    std::vector<std::string_view> found;
    while (!whole.empty()) {
        const std::string_view line = whole.substr(0, whole.find('\n'));
        found.push_back(line.ends_with('\r') ? line.substr(0, line.size() - 1) : line);
        whole.remove_prefix(std::min(line.size() + 1, whole.size()));
    }
    return found;
}

std::string_view trimmed(std::string_view whole) {
    constexpr std::string_view blanks = " \t\r\n";
    whole.remove_prefix(std::min(whole.find_first_not_of(blanks), whole.size()));
    return whole.substr(0, whole.find_last_not_of(blanks) + 1);
}

std::string lowered(std::string_view whole) {
    std::string result(whole);
    for (char &c : result)
        c = isUpper(c) ? static_cast<char>(c - 'A' + 'a') : c;
    return result;
}

std::string replaced(std::string_view whole, std::string_view part, std::string_view with) {
    std::string result;
    for (std::size_t at = whole.find(part); at != std::string_view::npos; at = whole.find(part)) {
        result.append(whole.substr(0, at)).append(with);
        whole.remove_prefix(at + part.size());
    }
    return result.append(whole);
}

std::string shortened(std::string_view whole, std::size_t mostBytes) {
    if (whole.size() <= mostBytes)
        return std::string(whole);
    while (mostBytes > 0 && (whole[mostBytes] & 0xC0) == 0x80)
        --mostBytes;
    return std::string(whole.substr(0, mostBytes)) + "…";
}

std::optional<std::uint64_t> number(std::string_view digits, int base) {
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
    return error == std::errc() && end == digits.data() + digits.size() ? std::optional(value) : std::nullopt;
}

std::optional<std::uint64_t> numberAfter(std::string_view whole, std::string_view label, int base) {
    const std::size_t at = whole.find(label);
    std::uint64_t value = 0;
    if (at == std::string_view::npos ||
        std::from_chars(whole.data() + at + label.size(), whole.data() + whole.size(), value, base).ec != std::errc())
        return std::nullopt;
    return value;
}

} // namespace enqlab::text
