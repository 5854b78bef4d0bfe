#include "lowering/analysis/group_needs.h"

#include "lowering/analysis/syntax.h"

namespace enqlab {
namespace {

using namespace clang;

bool synchronisesAt(const CallGraph &graph, const Stmt &node) {
    if (const auto builtin = asBuiltinCall(node))
        return builtin->synchronises();
    const auto *call = dyn_cast<CallExpr>(&node);
    const Routine *callee = call ? graph.callee(*call) : nullptr;
    return callee && anyBuiltin(calledFrom(*callee), [](const BuiltinCall &each) { return each.synchronises(); });
}

bool branches(const Stmt &node) {
    const auto *binary = dyn_cast<BinaryOperator>(&node);
    return isa<IfStmt, SwitchStmt, ForStmt, WhileStmt, DoStmt, AbstractConditionalOperator>(node) ||
           (binary && binary->isLogicalOp());
}

bool hasConditionalBarrier(const CallGraph &graph, const Routine &routine) {
    const auto synchronises = [&](const Stmt *code) {
        return anyNode(code, [&](const Stmt &node) { return synchronisesAt(graph, node); });
    };
    if (!synchronises(routine.body))
        return false;
    bool mayHaveLeft = false;
    for (const Stmt *statement : routine.body->children()) {
        mayHaveLeft |=
            !isa<ReturnStmt>(statement) && anyNode(statement, [](const Stmt &node) { return isa<ReturnStmt>(node); });
        if (anyNode(statement, [&](const Stmt &node) {
                return isa<GotoStmt>(node) || ((mayHaveLeft || branches(node)) && synchronises(&node));
            }))
            return true;
    }
    return false;
}

} // namespace

GroupNeeds groupNeeds(const CallGraph &graph, const Routine &entry) {
    const Routines routines = calledFrom(entry);
    GroupNeeds needs;
    needs.usesScratch = anyBuiltin(routines, [](const BuiltinCall &each) { return each.needsScratch(); });
    for (const Routine *routine : routines) {
        llvm::append_range(needs.localVariables, routine->localVariables);
        needs.hasConditionalBarrier |= hasConditionalBarrier(graph, *routine);
    }
    needs.usesGroup = !needs.localVariables.empty() || (entry.block && !entry.parameters.empty()) ||
                      anyBuiltin(routines, [](const BuiltinCall &each) { return each.synchronises(); });
    return needs;
}

} // namespace enqlab
