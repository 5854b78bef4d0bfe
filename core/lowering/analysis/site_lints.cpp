#include "lowering/analysis/site_lints.h"

#include "lowering/analysis/syntax.h"

#include <clang/AST/ParentMap.h>

namespace enqlab {
namespace {

using namespace clang;

using Variables = llvm::SmallPtrSet<const VarDecl *, 8>;

bool mentionsAny(const Stmt *code, const Variables &variables) {
    return anyNode(code, [&](const Stmt &node) {
        if (const auto *literal = dyn_cast<BlockExpr>(&node))
            return llvm::any_of(variables,
                                [&](const VarDecl *each) { return literal->getBlockDecl()->capturesVariable(each); });
        return isa<DeclRefExpr>(node) && variables.contains(namedVariable(cast<Expr>(&node)));
    });
}

bool contains(const Stmt *code, const Stmt *part) {
    return anyNode(code, [&](const Stmt &node) { return &node == part; });
}

/// What is stored to, if the node is an assignment, an increment or a decrement.
const Expr *storedTo(const Stmt &node) {
    if (const auto *binary = dyn_cast<BinaryOperator>(&node))
        return binary->isAssignmentOp() ? binary->getLHS() : nullptr;
    const auto *unary = dyn_cast<UnaryOperator>(&node);
    return unary && unary->isIncrementDecrementOp() ? unary->getSubExpr() : nullptr;
}

/// `p`, for `p[i].x` and for `*(p + 1)`; the variable itself for a part of one.
const VarDecl *rootVariable(const Expr *expression) {
    expression = expression->IgnoreParenCasts();
    if (const VarDecl *variable = namedVariable(expression))
        return variable;
    const bool hasBase =
        isa<ArraySubscriptExpr, MemberExpr, ExtVectorElementExpr, UnaryOperator, BinaryOperator>(expression);
    return hasBase ? rootVariable(cast<Expr>(*expression->child_begin())) : nullptr;
}

/// One `enqueue_kernel`, and the checks that look at its surroundings.
class SiteLints {
public:
    SiteLints(Unit &unit, const Site &site)
        : m_unit(unit), m_site(site), m_call(site.builtin.call), m_body(site.owner->body),
          m_parents(const_cast<Stmt *>(m_body)) {}

    void ignoredResult() {
        const Stmt *parent = m_parents.getParentIgnoreParens(m_call);
        if (isa<Expr, DeclStmt, ReturnStmt>(parent) || contains(conditionOf(parent), m_call))
            return;
        warn("ignored-enqueue-result", "The result of enqueue_kernel is ignored",
             "A full or missing queue shows only in this result: the child is dropped, and the host sees no error.",
             "Compare it with CLK_SUCCESS, and do the work in place or record the failure. Cast it to void if a lost "
             "child does no harm.");
    }

    void everyItemEnqueues() {
        // A routine that never asks which work-item it is, is meant for a launch of one.
        if (!m_site.owner->isKernel() || !anyNode(m_body, [](const Stmt &node) { return asksForId(node); }))
            return;
        const Variables varying = varyingVariables();
        const auto varies = [&](const Stmt *code) { return differsBetweenItems(code, varying); };
        const bool mayHaveLeft = anyNode(m_body, [&](const Stmt &node) {
            return isa<ReturnStmt, GotoStmt, BreakStmt, ContinueStmt>(node) && guardedBy(&node, varies);
        });
        if (mayHaveLeft || varies(m_call) || guardedBy(m_call, varies))
            return;
        warn(
            "every-item-enqueues", "Every work-item enqueues the same child",
            "Neither the call nor any condition round it depends on the work-item, so a launch of N work-items takes N "
            "slots and does the child's work N times.",
            "Let one work-item enqueue it: if (get_global_id(0) == 0).");
    }

    void retryOnFullQueue() {
        const Stmt *loop = m_call;
        while (loop && !isa<WhileStmt, DoStmt, ForStmt>(loop))
            loop = m_parents.getParent(loop);
        if (!loop)
            return;
        const Expr *condition = conditionOf(loop);
        const bool isEndless = !condition || constantValue(m_unit.context, condition).value_or(0) != 0;
        const bool leavesOnSuccess =
            isEndless && anyNode(loop, [&](const Stmt &node) {
                const auto *choice = dyn_cast<IfStmt>(&node);
                return choice && usesResult(choice->getCond()) && !holdsOnFailure(choice->getCond()) &&
                       anyNode(choice->getThen(), [](const Stmt &each) { return isa<BreakStmt, ReturnStmt>(each); });
            });
        if (leavesOnSuccess || (usesResult(condition) && holdsOnFailure(condition)))
            warn(
                "retry-on-full-queue", "This loop retries enqueue_kernel until it succeeds",
                "Slots are freed only when launches end, and on many drivers no child starts until this one has ended. "
                "Once the queue is full the loop never ends.",
                "On a refusal, do the work in place, or note it in a buffer and let the host launch again.");
    }

    void noWaitReadsParent() {
        if (constantValue(m_unit.context, m_site.arguments.flags) != 0)
            return;
        // With events the order may well be arranged, by means that this check cannot follow.
        if (m_site.arguments.waitList && !isNullPointer(m_unit.context, m_site.arguments.waitList))
            return;
        const VarDecl *shared = nullptr;
        forEachNode(m_body, [&](const Stmt &node) {
            const Expr *target = storedTo(node);
            const VarDecl *buffer = target && pointerBehind(target) ? rootVariable(target) : nullptr;
            if (!shared && buffer && buffer->getType()->isPointerType() && !recordsResult(node) &&
                m_site.block->block->capturesVariable(buffer) && readsThrough(*m_site.block, buffer))
                shared = buffer;
        });
        if (shared)
            warn(
                "no-wait-reads-parent",
                "A CLK_ENQUEUE_FLAGS_NO_WAIT child reads '" + shared->getNameAsString() + "', which its parent writes",
                "The child may start before those writes, or not see them. The portable engine always starts it later, "
                "so this race cannot show in a run.",
                "Use CLK_ENQUEUE_FLAGS_WAIT_KERNEL.");
    }

private:
    void warn(std::string id, std::string title, std::string evidence, std::string fix) {
        m_unit.report(m_call->getBeginLoc(), {.id = std::move(id),
                                              .severity = Severity::Warning,
                                              .title = std::move(title),
                                              .evidence = std::move(evidence),
                                              .fix = std::move(fix)});
    }

    static bool asksForId(const Stmt &node) {
        const auto builtin = asBuiltinCall(node);
        return builtin && builtin->kind == BuiltinKind::WorkItem && builtin->name.ends_with("_id");
    }

    /// Errs towards yes: an atomic or a function of the user's can give each work-item another answer.
    static bool differsBetweenItems(const Stmt *code, const Variables &varying) {
        return mentionsAny(code, varying) || anyNode(code, [](const Stmt &node) {
                   const auto builtin = asBuiltinCall(node);
                   return builtin
                              ? asksForId(node) || builtin->name.starts_with("atom") || builtin->name.contains("pipe")
                              : isa<CallExpr>(node);
               });
    }

    [[nodiscard]] Variables varyingVariables() const {
        Variables varying;
        const auto varies = [&](const Stmt *code) { return differsBetweenItems(code, varying); };
        for (std::size_t known = SIZE_MAX; known != varying.size();) {
            known = varying.size();
            forEachNode(m_body, [&](const Stmt &node) {
                if (const auto *declarations = dyn_cast<DeclStmt>(&node))
                    for (const Decl *each : declarations->decls())
                        if (const auto *variable = dyn_cast<VarDecl>(each); variable && varies(variable->getInit()))
                            varying.insert(variable);
                const Expr *target = storedTo(node);
                const VarDecl *variable = target ? rootVariable(target) : nullptr;
                const bool changesIt = variable && !(variable->getType()->isPointerType() && pointerBehind(target));
                if (changesIt && (varies(&node) || guardedBy(&node, varies)))
                    varying.insert(variable);
            });
        }
        return varying;
    }

    [[nodiscard]] bool guardedBy(const Stmt *code, llvm::function_ref<bool(const Stmt *)> matches) const {
        for (const Stmt *outer = m_parents.getParent(code); outer; outer = m_parents.getParent(outer))
            if (matches(conditionOf(outer)))
                return true;
        return false;
    }

    [[nodiscard]] const VarDecl *resultVariable() const {
        const Stmt *parent = m_parents.getParentIgnoreParenCasts(m_call);
        if (const auto *declarations = dyn_cast<DeclStmt>(parent))
            return dyn_cast<VarDecl>(*std::prev(declarations->decl_end()));
        return storedTo(*parent) ? namedVariable(storedTo(*parent)) : nullptr;
    }

    [[nodiscard]] bool usesResult(const Stmt *code) const {
        const VarDecl *result = resultVariable();
        return contains(code, m_call) || (result && mentionsAny(code, {result}));
    }

    [[nodiscard]] bool recordsResult(const Stmt &store) const {
        return usesResult(&store) || guardedBy(&store, [this](const Stmt *test) { return usesResult(test); });
    }

    /// Whether a test of the result alone, with no count of attempts beside it, is true for a refusal.
    [[nodiscard]] bool holdsOnFailure(const Expr *test) const {
        test = test->IgnoreParenCasts();
        const auto *comparison = dyn_cast<BinaryOperator>(test);
        if (!comparison || comparison->isAssignmentOp())
            return !isa<UnaryOperator>(test);
        auto value = constantValue(m_unit.context, comparison->getRHS());
        if (!value)
            value = constantValue(m_unit.context, comparison->getLHS());
        if (!value || !comparison->isComparisonOp())
            return false;
        return (comparison->getOpcode() == BO_EQ) != (*value == 0);
    }

    [[nodiscard]] bool readsThrough(const Routine &routine, const VarDecl *pointer) const {
        const bool readsItself = anyNode(routine.body, [&](const Stmt &node) {
            const auto *load = dyn_cast<ImplicitCastExpr>(&node);
            const auto *update = dyn_cast<CompoundAssignOperator>(&node);
            const Expr *read = update                                             ? update->getLHS()
                               : load && load->getCastKind() == CK_LValueToRValue ? load->getSubExpr()
                                                                                  : nullptr;
            return read && pointerBehind(read) && rootVariable(read) == pointer;
        });
        return readsItself || llvm::any_of(routine.calls, [&](const RoutineCall &call) {
                   return llvm::any_of(llvm::zip(call.call->arguments(), call.callee->parameters),
                                       [&](const auto &pair) {
                                           return rootVariable(std::get<0>(pair)) == pointer &&
                                                  readsThrough(*call.callee, std::get<1>(pair));
                                       });
               });
    }

    Unit &m_unit;
    const Site &m_site;
    const CallExpr *m_call;
    const Stmt *m_body;
    ParentMap m_parents;
};

} // namespace

void lintSite(Unit &unit, const Site &site) {
    SiteLints lints(unit, site);
    lints.ignoredResult();
    lints.everyItemEnqueues();
    lints.retryOnFullQueue();
    lints.noWaitReadsParent();
}

} // namespace enqlab
