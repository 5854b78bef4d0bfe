#pragma once

#include "lowering/analysis/call_graph.h"

namespace enqlab {

/// What a launch of one routine needs of a real work-group.
struct GroupNeeds {
    bool usesGroup = false;
    bool usesScratch = false;
    bool hasConditionalBarrier = false; ///< Some barrier is in a branch or a loop, or a jump can pass it by.
    std::vector<const clang::VarDecl *> localVariables;
};

[[nodiscard]] GroupNeeds groupNeeds(const CallGraph &graph, const Routine &entry);

} // namespace enqlab
