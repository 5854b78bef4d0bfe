#pragma once

#include "lowering/analysis/call_graph.h"
#include "lowering/parsing/unit.h"

namespace enqlab {

/// The user's own text as one source: with its headers in place, the sliders' macros set and, on request, counters.
/// A source that needs none of these is left byte for byte as it is.
[[nodiscard]] NativeProgram writeNativeProgram(Unit &unit, const Slice &slice);

} // namespace enqlab
