#include "lowering/portable/definitions.h"

#include "lowering/analysis/syntax.h"
#include "lowering/portable/statement_writer.h"

namespace enqlab {
namespace {

using namespace clang;

std::string prototype(Translation &translation, const Routine &routine) {
    const bool hasContext = translation.storage.needsContext(routine);
    Words parameters = hasContext ? translation.shared.contextParameters() : Words();
    if (routine.block)
        parameters.push_back(translation.capturesType(routine) + " enq_captures");
    for (const ParmVarDecl *parameter : routine.parameters)
        parameters.push_back(translation.typeOf(parameter) + " " + translation.names.of(parameter));
    return concatenate(hasContext || routine.block ? "ENQ_INLINE " : "static ",
                       translation.types.name(routine.result, translation.spaces.ofResult(routine).space()), " ",
                       callText(translation.functionName(routine), parameters.empty() ? Words{"void"} : parameters));
}

bool forbidsContraction(const ASTContext &context, const Routine &routine) {
    return anyNode(routine.body, [&](const Stmt &node) {
        const auto *operation = dyn_cast<BinaryOperator>(&node);
        return operation && operation->getType()->hasFloatingRepresentation() &&
               operation->getFPFeaturesInEffect(context.getLangOpts()).getFPContractMode() == LangOptions::FPM_Off;
    });
}

std::string definition(Translation &translation, const Routine &routine) {
    const Decl *declaration = routine.block ? static_cast<const Decl *>(routine.block) : routine.function;
    std::string text = translation.lineMark(declaration->getLocation()) + prototype(translation, routine) + " {\n";
    if (forbidsContraction(translation.unit.context, routine))
        text += "#pragma OPENCL FP_CONTRACT OFF\n";
    if (routine.block)
        for (const BlockDecl::Capture &capture : routine.block->captures()) {
            const std::string &name = translation.names.of(capture.getVariable());
            text += concatenate(translation.lineMark(declaration->getLocation()), "    ",
                                translation.capturedType(capture.getVariable()), " ", name, " = enq_captures.", name,
                                ";\n");
        }
    ExpressionWriter expressions(translation, &routine);
    for (const Stmt *statement : routine.body->children())
        text += writeStatement(expressions, statement, 1);
    return text + "}\n";
}

std::string constantVariable(Translation &translation, const VarDecl *variable) {
    ExpressionWriter expressions(translation, nullptr);
    return concatenate(translation.lineMark(variable->getLocation()), translation.typeOf(variable), " constant ",
                       translation.names.of(variable), translation.types.alignment(variable), " = ",
                       variable->getInit() ? expressions.initialiser(variable->getInit()) : "{0}", ";\n");
}

std::string byteStores(const std::string &array, llvm::StringRef bytes) {
    return concatenate("    for (uint i = 0; i < ", bytes.size(), "; ++i) ", array, "[i] = ", stringLiteral(bytes),
                       "[i];\n");
}

/// One store for each value that is given, so that a large array never needs a private copy.
std::string stores(ExpressionWriter &expressions, const std::string &target, const Expr *value) {
    const Expr *bare = value->IgnoreParens();
    if (const auto *literal = dyn_cast<StringLiteral>(bare); literal && literal->getCharByteWidth() == 1) {
        const ConstantArrayType *array = expressions.translation.unit.context.getAsConstantArrayType(bare->getType());
        return byteStores(target, literal->getBytes().take_front(array->getZExtSize()));
    }
    const auto *list = dyn_cast<InitListExpr>(bare);
    if (!list || (!list->getType()->isArrayType() && !list->getType()->isRecordType()))
        return concatenate("    ", target, " = ", expressions.value(value), ";\n");
    if (list->isStringLiteralInit() || list->isTransparent())
        return stores(expressions, target, list->getInit(0));
    std::string text;
    forEachInitialised(*list, [&](const Expr *part, const FieldDecl *field, std::uint64_t index) {
        text += stores(expressions, field ? target + "." + Names::ofField(field) : concatenate(target, "[", index, "]"),
                       part);
    });
    return text;
}

} // namespace

std::string writeRoutines(Translation &translation) {
    std::string text;
    for (const VarDecl *variable : translation.slice.variables)
        if (!translation.storage.isInBuffer(variable))
            text += constantVariable(translation, variable);
    for (const Routine *routine : translation.slice.routines)
        text += prototype(translation, *routine) + ";\n";
    std::vector<const Routine *> inOrder(translation.slice.routines.begin(), translation.slice.routines.end());
    std::ranges::sort(inOrder, {}, &Routine::index);
    for (const Routine *routine : inOrder)
        text += "\n" + definition(translation, *routine);
    return text;
}

std::string writeInitialisation(Translation &translation) {
    ExpressionWriter expressions(translation, nullptr);
    std::string text;
    for (const VarDecl *variable : translation.slice.variables)
        if (translation.storage.isInBuffer(variable) && variable->getInit())
            text += stores(expressions, expressions.variable(variable), variable->getInit());
    for (const auto &[bytes, offset] : translation.storage.strings())
        text += byteStores("(&" + inVariablesBuffer("char", offset) + ")", bytes);
    return text;
}

} // namespace enqlab
