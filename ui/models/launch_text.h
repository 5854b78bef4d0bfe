#pragma once

#include "model/report.h"

#include <QString>

namespace enqlab {

enum class LaunchState : std::uint8_t { NotEnqueued, Ready, Waiting, Running, Held, Done };

/// At the end of a generation, before its slots are freed: the moment that the occupancy chart shows.
[[nodiscard]] LaunchState stateAt(const Launch &launch, std::uint32_t generation);

/// The root's kernel, or the function that a child's block calls.
[[nodiscard]] QString launchName(const Report &report, const Launch &launch);

/// "64 × 64, in groups of 8 × 8"
[[nodiscard]] QString rangeText(const NdRange &range);

/// All that the trace knows of one launch, in a few sentences.
[[nodiscard]] QString launchDetails(const Report &report, std::uint32_t index);

} // namespace enqlab
