#include "lowering/analysis/group_needs.h"

#include "lowering/analysis/syntax.h"

namespace enqlab {
namespace {

using namespace clang;

const Stmt *loopBody(const Stmt &statement) {
    if (const auto *loop = dyn_cast<ForStmt>(&statement))
        return loop->getBody();
    if (const auto *loop = dyn_cast<WhileStmt>(&statement))
        return loop->getBody();
    const auto *loop = dyn_cast<DoStmt>(&statement);
    return loop ? loop->getBody() : nullptr;
}

/// Whether a jump can end this turn of the loop round `code` early.
bool cutsTurnShort(const Stmt *code, bool isInSwitch = false) {
    if (!code || loopBody(*code))
        return anyNode(code, [](const Stmt &node) { return isa<ReturnStmt, GotoStmt>(node); });
    return isa<ContinueStmt, ReturnStmt, GotoStmt>(code) || (isa<BreakStmt>(code) && !isInSwitch) ||
           llvm::any_of(code->children(),
                        [&](const Stmt *child) { return cutsTurnShort(child, isInSwitch || isa<SwitchStmt>(code)); });
}

bool alwaysMeets(const Stmt *code) {
    if (!code || conditionOf(code) || loopBody(*code))
        return false;
    const auto builtin = asBuiltinCall(*code);
    if (builtin && (builtin->kind == BuiltinKind::Barrier || builtin->needsScratch()))
        return true;
    return !isa<UnaryExprOrTypeTraitExpr>(code) && llvm::any_of(code->children(), alwaysMeets);
}

} // namespace

const GroupNeeds &GroupAnalysis::needs(const Routine &entry) {
    const auto [place, isNew] = m_needs.try_emplace(&entry);
    GroupNeeds &needs = place->second;
    if (!isNew)
        return needs;
    const Routines routines = calledFrom(entry);
    needs.usesScratch = anyBuiltin(routines, [](const BuiltinCall &each) { return each.needsScratch(); });
    for (const Routine *routine : routines) {
        llvm::append_range(needs.localVariables, routine->localVariables);
        needs.hasConditionalBarrier |= hasConditionalBarrier(*routine);
    }
    needs.usesGroup =
        !needs.localVariables.empty() || (entry.block && !entry.parameters.empty()) || synchronises(entry);
    return needs;
}

bool GroupAnalysis::isInLockstep(const Stmt &loop) {
    const Stmt *body = loopBody(loop);
    if (!alwaysMeets(body) || cutsTurnShort(body))
        return false;
    // A branch in the loop's head, or in a function that it calls, would give the loop several exits.
    const auto mayBranch = [&](const Stmt &node) {
        return conditionOf(&node) || loopBody(node) || (isa<CallExpr>(node) && !asBuiltinCall(node));
    };
    return llvm::none_of(loop.children(), [&](const Stmt *part) {
        return part != body && (anyNode(part, mayBranch) || synchronises(part));
    });
}

bool GroupAnalysis::synchronises(const Routine &routine) {
    const auto [place, isNew] = m_synchronises.try_emplace(&routine);
    if (isNew)
        place->second = anyBuiltin(calledFrom(routine), [](const BuiltinCall &each) { return each.synchronises(); });
    return place->second;
}

bool GroupAnalysis::synchronises(const Stmt *code) {
    return anyNode(code, [&](const Stmt &node) {
        if (const auto builtin = asBuiltinCall(node))
            return builtin->synchronises();
        const auto *call = dyn_cast<CallExpr>(&node);
        const Routine *callee = call ? m_graph.callee(*call) : nullptr;
        return callee && synchronises(*callee);
    });
}

bool GroupAnalysis::hasConditionalBarrier(const Routine &routine) {
    if (!synchronises(routine))
        return false;
    bool mayHaveLeft = false;
    for (const Stmt *statement : routine.body->children()) {
        mayHaveLeft |=
            !isa<ReturnStmt>(statement) && anyNode(statement, [](const Stmt &node) { return isa<ReturnStmt>(node); });
        if (anyNode(statement, [](const Stmt &node) { return isa<GotoStmt>(node); }) ||
            (mayHaveLeft ? synchronises(statement) : hasConditionalBarrier(statement)))
            return true;
    }
    return false;
}

bool GroupAnalysis::hasConditionalBarrier(const Stmt *code) {
    if (!synchronises(code))
        return false;
    if (const Stmt *body = loopBody(*code))
        return !isInLockstep(*code) || hasConditionalBarrier(body);
    return conditionOf(code) ||
           llvm::any_of(code->children(), [&](const Stmt *child) { return hasConditionalBarrier(child); });
}

} // namespace enqlab
