#pragma once

#include "model/finding.h"

#include <QIcon>

#include <cstdint>

namespace enqlab {

enum class Symbol : std::uint8_t { Run, Stop, Good, Error, Warning, Note, Close };

/// Drawn afresh at each size and in the palette of the moment.
[[nodiscard]] QIcon iconOf(Symbol symbol);

[[nodiscard]] Symbol symbolOf(Severity severity);

} // namespace enqlab
