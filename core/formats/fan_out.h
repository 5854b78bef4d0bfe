#pragma once

#include "model/experiment.h"

namespace enqlab {

/// For when that argument, macro or global size is set by other means: a fan-out that aims at it gives way.
void releaseFanOut(FanOut &fanOut, FanOut::Target target, const std::string &name = {});

} // namespace enqlab
