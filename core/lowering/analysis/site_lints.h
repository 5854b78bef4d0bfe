#pragma once

#include "lowering/analysis/call_graph.h"
#include "lowering/parsing/unit.h"

namespace enqlab {

/// Warns of what is suspect in the code round one `enqueue_kernel`.
void lintSite(Unit &unit, const Site &site);

} // namespace enqlab
