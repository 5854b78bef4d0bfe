#pragma once

#include "lowering/analysis/call_graph.h"

namespace enqlab {

/// What a launch of one routine needs of a real work-group.
struct GroupNeeds {
    bool usesGroup = false;
    bool usesScratch = false;
    /// Some barrier is in a branch or in a loop that is not in lockstep, or a jump can pass it by.
    bool hasConditionalBarrier = false;
    std::vector<const clang::VarDecl *> localVariables;
};

/// Where work-items meet. It works each answer out once.
class GroupAnalysis {
public:
    explicit GroupAnalysis(const CallGraph &graph) : m_graph(graph) {}

    [[nodiscard]] const GroupNeeds &needs(const Routine &entry);

    /// Whether work-items meet anywhere in it, or in what it calls.
    [[nodiscard]] bool synchronises(const clang::Stmt *code);

    /// Whether each turn of a loop meets a barrier and runs to its end. All work-items then take equally many turns.
    [[nodiscard]] bool isInLockstep(const clang::Stmt &loop);

private:
    [[nodiscard]] bool synchronises(const Routine &routine);
    [[nodiscard]] bool hasConditionalBarrier(const Routine &routine);
    [[nodiscard]] bool hasConditionalBarrier(const clang::Stmt *code);

    const CallGraph &m_graph;
    std::map<const Routine *, bool> m_synchronises;
    std::map<const Routine *, GroupNeeds> m_needs;
};

} // namespace enqlab
