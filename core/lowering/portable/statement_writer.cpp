#include "lowering/portable/statement_writer.h"

#include "lowering/analysis/syntax.h"

#include <clang/AST/Attr.h>

namespace enqlab {
namespace {

using namespace clang;

/// Compilers allow 256 levels of braces, and every body gets a pair here.
constexpr unsigned deepestScope = 250;

constexpr const char *loopBarrier = "ENQ_LOOP_BARRIER();";

class StatementWriter {
public:
    StatementWriter(ExpressionWriter &expressions, unsigned depth, bool isInline)
        : m_expressions(expressions), m_translation(expressions.translation), m_depth(depth), m_isInline(isInline) {}

    void write(const Stmt *statement) {
        const SourceLocation place = statement->getBeginLoc();
        if (const auto *expression = dyn_cast<Expr>(statement)) {
            line(place, m_expressions.value(expression) + ";");
        } else if (const auto *declarations = dyn_cast<DeclStmt>(statement)) {
            declare(*declarations);
        } else if (isa<CompoundStmt>(statement)) {
            scope(place, "", statement);
        } else if (const auto *choice = dyn_cast<IfStmt>(statement)) {
            branch(*choice, "");
        } else if (const auto *choice = dyn_cast<SwitchStmt>(statement)) {
            scope(place, "switch (" + m_expressions.value(choice->getCond()) + ") ", choice->getBody());
        } else if (isa<ForStmt, WhileStmt, DoStmt>(statement)) {
            loop(statement, "");
        } else if (const auto *attributed = dyn_cast<AttributedStmt>(statement)) {
            withAttributes(*attributed);
        } else if (const auto *result = dyn_cast<ReturnStmt>(statement)) {
            line(place,
                 result->getRetValue() ? "return " + m_expressions.value(result->getRetValue()) + ";" : "return;");
        } else {
            jumpOrLabel(statement);
        }
    }

    [[nodiscard]] const std::string &text() const { return m_text; }

private:
    void line(SourceLocation place, const std::string &code) {
        if (m_isInline)
            m_text += m_text.empty() ? code : " " + code;
        else
            m_text += concatenate(m_translation.lineMark(place), std::string(4 * m_depth, ' '), code, "\n");
    }

    void scope(SourceLocation place, const std::string &head, const Stmt *body, bool endsInBarrier = false) {
        if (m_depth >= deepestScope) {
            m_translation.unsupported(place,
                                      concatenate("statements nested beyond the limit of ", deepestScope, " levels"),
                                      "Move the inner ones into a function.");
            return;
        }
        line(place, head + "{");
        ++m_depth;
        if (isa<CompoundStmt>(body))
            llvm::for_each(body->children(), [&](const Stmt *each) { write(each); });
        else
            write(body);
        if (endsInBarrier)
            line({}, loopBarrier);
        --m_depth;
        line({}, "}");
    }

    void declare(const DeclStmt &declarations) {
        for (const Decl *each : declarations.decls()) {
            const auto *variable = dyn_cast<VarDecl>(each);
            if (!variable || variable->hasGlobalStorage() ||
                addressSpaceOf(variable->getType()) == LangAS::opencl_local)
                continue;
            const Expr *initial = variable->getInit();
            line(variable->getLocation(),
                 concatenate(m_translation.typeOf(variable), " ", m_translation.names.of(variable),
                             m_translation.types.alignment(variable),
                             initial ? " = " + m_expressions.initialiser(initial) : "", ";"));
        }
    }

    // A chain of `else if` stays flat, since compilers limit the depth of braces.
    void branch(const IfStmt &choice, const std::string &prefix) {
        scope(choice.getBeginLoc(), prefix + "if (" + m_expressions.value(choice.getCond()) + ") ", choice.getThen());
        if (const auto *next = dyn_cast_or_null<IfStmt>(choice.getElse()))
            branch(*next, "else ");
        else if (choice.getElse())
            scope(choice.getElseLoc(), "else ", choice.getElse());
    }

    void loop(const Stmt *statement, const std::string &hint) {
        const SourceLocation place = statement->getBeginLoc();
        const auto optional = [&](const Expr *part) { return part ? m_expressions.value(part) : ""; };
        const bool isInLockstep = m_translation.groups.isInLockstep(*statement);
        if (isInLockstep)
            line({}, loopBarrier);
        if (const auto *counted = dyn_cast<ForStmt>(statement)) {
            line({}, "{");
            ++m_depth;
            if (counted->getInit())
                write(counted->getInit());
            scope(place,
                  concatenate(hint, "for (; ", optional(counted->getCond()), "; ", optional(counted->getInc()), ") "),
                  counted->getBody(), isInLockstep);
            --m_depth;
            line({}, "}");
        } else if (const auto *tested = dyn_cast<WhileStmt>(statement)) {
            scope(place, hint + "while (" + optional(tested->getCond()) + ") ", tested->getBody(), isInLockstep);
        } else {
            const auto *repeated = cast<DoStmt>(statement);
            scope(place, hint + "do ", repeated->getBody(), isInLockstep);
            line(repeated->getWhileLoc(), "while (" + optional(repeated->getCond()) + ");");
        }
        if (isInLockstep)
            line({}, loopBarrier);
    }

    void withAttributes(const AttributedStmt &statement) {
        std::optional<std::int64_t> unroll; // 0 leaves the count to the compiler.
        for (const Attr *attribute : statement.getAttrs()) {
            if (const auto *hint = dyn_cast<OpenCLUnrollHintAttr>(attribute))
                unroll = hint->getUnrollHint();
            const auto *hint = dyn_cast<LoopHintAttr>(attribute);
            if (hint && hint->getOption() == LoopHintAttr::Unroll)
                unroll = hint->getState() == LoopHintAttr::Disable ? 1 : 0;
            else if (hint && hint->getOption() == LoopHintAttr::UnrollCount)
                unroll = constantValue(m_translation.unit.context, hint->getValue());
        }
        if (unroll && isa<ForStmt, WhileStmt, DoStmt>(statement.getSubStmt()))
            loop(statement.getSubStmt(),
                 concatenate("_Pragma(\"unroll ", *unroll ? std::to_string(*unroll) : "", "\") "));
        else
            write(statement.getSubStmt());
    }

    std::string caseValue(const Expr *expression) {
        const llvm::APSInt number = expression->EvaluateKnownConstInt(m_translation.unit.context);
        return castText(m_expressions.typeOf(expression), concatenate(number.getZExtValue(), "UL"));
    }

    void jumpOrLabel(const Stmt *statement) {
        const SourceLocation place = statement->getBeginLoc();
        if (isa<BreakStmt, ContinueStmt, NullStmt>(statement)) {
            line(place, isa<BreakStmt>(statement) ? "break;" : isa<ContinueStmt>(statement) ? "continue;" : ";");
        } else if (const auto *jump = dyn_cast<GotoStmt>(statement)) {
            line(place, "goto " + m_translation.names.of(jump->getLabel()) + ";");
        } else if (const auto *label = dyn_cast<LabelStmt>(statement)) {
            line(place, m_translation.names.of(label->getDecl()) + ":;");
            write(label->getSubStmt());
        } else if (const auto *label = dyn_cast<SwitchCase>(statement)) {
            const auto *numbered = dyn_cast<CaseStmt>(label);
            line(place, !numbered
                            ? "default:;"
                            : concatenate("case ", caseValue(numbered->getLHS()),
                                          numbered->getRHS() ? " ... " + caseValue(numbered->getRHS()) : "", ":;"));
            write(label->getSubStmt());
        } else {
            m_translation.unsupported(place, isa<AsmStmt>(statement) ? "inline assembly"
                                                                     : concatenate("this kind of statement (",
                                                                                   statement->getStmtClassName(), ")"));
        }
    }

    ExpressionWriter &m_expressions;
    Translation &m_translation;
    unsigned m_depth;
    bool m_isInline;
    std::string m_text;
};

} // namespace

std::string writeStatement(ExpressionWriter &expressions, const Stmt *statement, unsigned depth) {
    StatementWriter writer(expressions, depth, false);
    writer.write(statement);
    return writer.text();
}

std::string writeInlineStatement(ExpressionWriter &expressions, const Stmt *statement) {
    StatementWriter writer(expressions, 0, true);
    writer.write(statement);
    return writer.text();
}

} // namespace enqlab
