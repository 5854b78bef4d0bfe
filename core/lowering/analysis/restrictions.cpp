#include "lowering/analysis/restrictions.h"

#include "lowering/analysis/syntax.h"

#include <clang/AST/Attr.h>

namespace enqlab {
namespace {

using namespace clang;

std::string quoted(const NamedDecl *declaration) {
    return "'" + declaration->getNameAsString() + "'";
}

void reportUnknownBlock(Unit &unit, const Expr *block) {
    unit.report(block->getExprLoc(),
                {.id = "block-restriction",
                 .title = "Which block this is cannot be known when the program is built",
                 .evidence = "OpenCL C needs every block to be a literal, or a variable initialised with one. "
                             "Anything else is known to crash drivers' compilers.",
                 .fix = "Write an if statement, with one call for each block."});
}

void reportUndefined(Unit &unit, SourceLocation location, const NamedDecl *declaration) {
    unit.report(location, {.id = "compile-error",
                           .title = quoted(declaration) + " is declared, but never defined",
                           .evidence = "The program is built from this source and its headers alone.",
                           .fix = "Add the definition, or #include the file that holds it."});
}

bool isWritePipe(const VarDecl *pipe) {
    const auto *access = pipe->getAttr<OpenCLAccessAttr>();
    return access && access->isWriteOnly();
}

void checkPipeArguments(Unit &unit, const RoutineCall &call) {
    for (const auto &[argument, parameter] : llvm::zip(call.call->arguments(), call.callee->parameters)) {
        const VarDecl *pipe = parameter->getType()->isPipeType() ? namedVariable(argument) : nullptr;
        if (pipe && isWritePipe(pipe) != isWritePipe(parameter))
            unit.report(argument->getExprLoc(),
                        {.id = "non-portable-argument",
                         .severity = Severity::Warning,
                         .title = "The pipe " + quoted(pipe) + " is passed with the other access qualifier",
                         .evidence = "OpenCL C forbids it. Some vendors' compilers let it through and so does "
                                     "Enqueue Lab, but others fail the build.",
                         .fix = "Give the kernel both a read_only and a write_only parameter for this pipe."});
    }
}

void checkCall(Unit &unit, const Routine &caller, const RoutineCall &call) {
    if (!call.callee) {
        if (const FunctionDecl *function = call.call->getDirectCallee())
            reportUndefined(unit, call.call->getBeginLoc(), function);
        else
            reportUnknownBlock(unit, call.call->getCallee());
        return;
    }
    checkPipeArguments(unit, call);
    if (calledFrom(*call.callee).contains(&caller))
        unit.report(
            call.call->getBeginLoc(),
            {.id = "recursion",
             .title = "'" + caller.name + "' calls itself" +
                      (call.callee == &caller ? "" : ", through '" + call.callee->name + "'"),
             .evidence = "OpenCL C has no call stack, so it forbids recursion, though compilers rarely say so.",
             .fix = "Use a loop, or start the inner call with enqueue_kernel: a cycle of launches is allowed."});
}

void checkSite(Unit &unit, const Site &site) {
    if (site.builtin.kind == BuiltinKind::Marker)
        return;
    if (!site.block)
        reportUnknownBlock(unit, site.arguments.block);
    else if (!site.block->result->isVoidType())
        unit.report(site.builtin.call->getBeginLoc(),
                    {.id = "block-restriction",
                     .title = "An enqueued block returns a value",
                     .evidence = "The block runs as a kernel of its own, after this call has returned, so it must "
                                 "return void.",
                     .fix = "Store the result in global memory."});
}

bool existsOnlyInALaunch(QualType type) {
    return type->isClkEventT() || type->isReserveIDT() || isNdRange(type);
}

void checkDeviceOnlyTypes(Unit &unit, const Slice &slice) {
    const auto report = [&](const VarDecl *variable, const std::string &role) {
        unit.report(variable->getLocation(), {.id = "compile-error",
                                              .title = quoted(variable) + " has a type that " + role + " cannot have",
                                              .evidence = "OpenCL C forbids it, though Clang does not say so.",
                                              .fix = "Make the value in a kernel, and let its children capture it."});
    };
    for (const Routine *kernel : slice.kernels)
        for (const ParmVarDecl *parameter : kernel->parameters)
            if (existsOnlyInALaunch(parameter->getType()))
                report(parameter, "an argument from the host");
    for (const Decl *declaration : unit.context.getTranslationUnitDecl()->decls())
        if (const auto *variable = dyn_cast<VarDecl>(declaration);
            variable && (existsOnlyInALaunch(variable->getType()) || variable->getType()->isQueueT()))
            report(variable, "a program-scope variable");
}

bool mayBeShortLived(SpaceSet spaces) {
    return spaces.contains(Space::Private) || spaces.contains(Space::Local);
}

Finding shortLivedPointer(Severity severity, std::string title) {
    return {.id = "captured-pointer-not-global",
            .severity = severity,
            .title = std::move(title),
            .evidence = "A child cannot reach its parent's private or local memory, which is gone or another's by "
                        "the time it runs. Compilers accept this in silence, and the result is undefined.",
            .fix = "Keep the data in global memory, or capture the values themselves: a struct is copied whole, "
                   "arrays inside it included."};
}

void checkCapture(Unit &unit, const Site &site, const VarDecl *variable, const PointerSpaces &spaces) {
    const SourceLocation location = site.builtin.call->getBeginLoc();
    const QualType type = variable->getType();
    const SpaceSet target = type->isArrayType() ? SpaceSet(namedSpace(addressSpaceOf(type))) : spaces.of(variable);
    const std::string memory = target.contains(Space::Local) ? "local" : "private";
    // A pointer that can also be global is checked when it is captured.
    if (mayBeShortLived(target) && !target.contains(Space::Global)) {
        unit.report(location,
                    shortLivedPointer(Severity::Error, "The enqueued block captures " + quoted(variable) + ", " +
                                                           (type->isArrayType() ? "an array in " : "a pointer into ") +
                                                           memory + " memory"));
    } else if (type->isRecordType() && holdsPointer(type, [&](LangAS space) {
                   return mayBeShortLived(space == LangAS::opencl_generic ? spaces.inMemory()
                                                                          : SpaceSet(namedSpace(space)));
               })) {
        unit.report(location, shortLivedPointer(Severity::Warning,
                                                "The enqueued block captures " + quoted(variable) +
                                                    ", which may hold a pointer into private or local memory"));
    }
}

} // namespace

void checkStructure(Unit &unit, const Slice &slice) {
    checkDeviceOnlyTypes(unit, slice);
    for (const Routine *routine : slice.routines)
        for (const RoutineCall &call : routine->calls)
            checkCall(unit, *routine, call);
    for (const Site &site : slice.graph.sites())
        if (slice.routines.contains(site.owner))
            checkSite(unit, site);
    for (const VarDecl *variable : slice.variables)
        if (variable->hasDefinition() == VarDecl::DeclarationOnly)
            reportUndefined(unit, variable->getLocation(), variable);
    slice.forEachNode([&](const Stmt &node) {
        const auto *expression = dyn_cast<Expr>(&node);
        if (expression && expression->getType()->isBlockPointerType() && isa<AbstractConditionalOperator>(node))
            reportUnknownBlock(unit, expression);
    });
}

void checkCaptures(Unit &unit, const Slice &slice, const PointerSpaces &spaces) {
    for (const Site &site : slice.graph.sites()) {
        if (!site.block || !slice.routines.contains(site.owner))
            continue;
        for (const BlockDecl::Capture &capture : site.block->block->captures())
            checkCapture(unit, site, capture.getVariable(), spaces);
        for (const Routine *routine : calledFrom(*site.block))
            for (const VarDecl *variable : routine->staticVariables)
                if (mayBeShortLived(spaces.of(variable)))
                    unit.report(
                        site.builtin.call->getBeginLoc(),
                        shortLivedPointer(Severity::Warning, "The enqueued block uses " + quoted(variable) +
                                                                 ", which may point into private or local memory"));
    }
}

} // namespace enqlab
