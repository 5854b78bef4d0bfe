#pragma once

#include "formats/experiment_file.h"

namespace enqlab {

/// What to write to `path` so that it runs from there as it runs now: with its headers, and with its data files named
/// from the new folder. Where a variation has been applied, the others no longer fit and are left out.
[[nodiscard]] ExperimentFile asSavedAt(ExperimentFile file, bool isVaried, const Analysis &analysis,
                                       const std::filesystem::path &path);

} // namespace enqlab
