#pragma once

#include "model/program.h"

#include <vector>

namespace enqlab {

/// What the fan-out slider could set in this program. None is Automatic, and each has its present value.
struct FanOutTargets {
    std::vector<FanOut> choices;
    std::size_t current = 0; ///< The global size, where the experiment names nothing else that exists.
};

[[nodiscard]] FanOutTargets fanOutTargets(const Experiment &experiment, const Analysis &analysis);

/// Writes the slider's value into the argument or the size that it sets, which is where the other panels look.
/// The experiment runs as before.
[[nodiscard]] Experiment withFanOutWrittenIn(Experiment experiment, const Analysis &analysis);

/// `edited` is an edit of withFanOutWrittenIn(`before`). Unless it touched the slider's target, the value goes back to
/// the slider, so that no setting changes but the one that the user changed.
[[nodiscard]] Experiment withFanOutTakenBack(const Experiment &edited, const Experiment &before,
                                             const Analysis &analysis);

} // namespace enqlab
