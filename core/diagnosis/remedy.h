#pragma once

#include "model/report.h"

namespace enqlab {

/// A change of settings that a finding's fix describes, for one click to make.
struct Remedy {
    std::string label; ///< "Create a default device queue", "Check memory"
    Experiment experiment;
};

/// Nothing where the fix needs the user's own edit.
[[nodiscard]] std::optional<Remedy> remedyFor(const Finding &finding, const Experiment &experiment,
                                              const Report &report);

} // namespace enqlab
