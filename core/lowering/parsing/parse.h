#pragma once

#include "lowering/parsing/unit.h"

#include <functional>

namespace enqlab {

/// Runs Clang's front end, and calls `use` once while the syntax tree lives, even if the source has errors.
[[nodiscard]] Analysis parse(const LowerRequest &request, const std::function<void(Unit &)> &use);

} // namespace enqlab
