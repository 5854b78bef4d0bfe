#pragma once

#include "diagnosis/catalogue.h"

#include <optional>

namespace enqlab {

/// One failure that a text speaks of.
struct ErrorMatch {
    std::optional<std::int32_t> code; ///< Unset for a message that carries none.
    std::string name;                 ///< The code's, "unknown", or empty where there is no code.
    std::optional<std::string> call;
    std::string excerpt; ///< The line that it was found in.
    std::string meaning;
    std::vector<Cause> causes; ///< Likeliest first.
};

/// Decodes a code, a name or a whole log. The likeliest match comes first; there is none if the text holds no error.
[[nodiscard]] std::vector<ErrorMatch> explain(std::string_view pasted);

} // namespace enqlab
