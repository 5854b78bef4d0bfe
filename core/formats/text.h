#pragma once

#include "model/input_error.h"
#include "queue/wording.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace enqlab {

[[nodiscard]] std::string_view trimmed(std::string_view text);
[[nodiscard]] std::string lowerCased(std::string_view text);
[[nodiscard]] std::string replacedAll(std::string text, std::string_view from, std::string_view to);

/// The trimmed pieces between any of the separators, empty ones included.
[[nodiscard]] std::vector<std::string_view> splitAt(std::string_view text, std::string_view separators);

/// Cut between characters, with an ellipsis, where it has more bytes than that.
[[nodiscard]] std::string shortened(std::string_view text, std::size_t mostBytes);

/// For a message: in quotation marks, and cut short if it is long.
[[nodiscard]] std::string inQuotes(std::string_view text);

/// Decimal digits and nothing else. Throws InputError.
[[nodiscard]] std::uint64_t parseCount(std::string_view text);

/// Runs `action`, and puts `place` before the message of any InputError from it.
template <typename Action>
auto blaming(const std::string &place, Action action) {
    try {
        return action();
    } catch (const InputError &error) {
        throw InputError(place + ": " + error.what());
    }
}

} // namespace enqlab
