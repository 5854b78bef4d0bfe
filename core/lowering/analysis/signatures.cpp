#include "lowering/analysis/signatures.h"

#include "lowering/analysis/syntax.h"

#include <clang/AST/Attr.h>
#include <clang/AST/RecordLayout.h>
#include <clang/Lex/Lexer.h>

namespace enqlab {
namespace {

using namespace clang;

bool hasLayout(QualType type) {
    const auto *record = type->getBaseElementTypeUnsafe()->getAsRecordDecl();
    return !type->isIncompleteType() && !type->isDependentType() && !(record && record->isInvalidDecl());
}

std::uint64_t bytesOf(const ASTContext &context, QualType type) {
    return hasLayout(type) ? context.getTypeSizeInChars(type).getQuantity() : 0;
}

Scalar scalarOf(const ASTContext &context, QualType type) {
    const std::uint64_t bytes = bytesOf(context, type);
    if (type->isFloatingType())
        return bytes == 2 ? Scalar::Half : bytes == 4 ? Scalar::Float : Scalar::Double;
    if (type->isSignedIntegerOrEnumerationType())
        return bytes == 1 ? Scalar::Char : bytes == 2 ? Scalar::Short : bytes == 4 ? Scalar::Int : Scalar::Long;
    return bytes == 1 ? Scalar::UChar : bytes == 2 ? Scalar::UShort : bytes == 4 ? Scalar::UInt : Scalar::ULong;
}

ValueType valueTypeOf(const ASTContext &context, QualType type) {
    type = type.getAtomicUnqualifiedType();
    const std::uint64_t size = bytesOf(context, type);
    if (size == 0)
        return {.scalar = Scalar::UChar, .size = 1};
    if (const auto *vector = type->getAs<VectorType>())
        return {ValueType::Kind::Vector, scalarOf(context, vector->getElementType()), vector->getNumElements(), size};
    if (const auto *array = context.getAsConstantArrayType(type))
        return {
            ValueType::Kind::Array, {}, array->getZExtSize(), size, {valueTypeOf(context, array->getElementType())}};
    const auto *record = type->getAsRecordDecl();
    if (!record)
        return {.scalar = scalarOf(context, type), .size = size};
    ValueType result{.kind = record->isUnion() ? ValueType::Kind::Union : ValueType::Kind::Struct, .size = size};
    for (const FieldDecl *field : record->fields()) {
        if (bytesOf(context, field->getType()) == 0)
            continue;
        result.members.push_back(valueTypeOf(context, field->getType()));
        result.members.back().memberName = field->getNameAsString();
        result.members.back().memberOffset = context.getFieldOffset(field) / 8;
    }
    return result;
}

ImageShape imageShapeOf(llvm::StringRef name) {
    if (name.contains("image3d"))
        return ImageShape::Volume;
    if (name.contains("image2d"))
        return name.contains("array") ? ImageShape::PlaneArray : ImageShape::Plane;
    if (name.contains("buffer"))
        return ImageShape::LineBuffer;
    return name.contains("array") ? ImageShape::LineArray : ImageShape::Line;
}

/// The channel type of an image, as far as the built-ins that the kernel applies to such images tell.
Scalar imageChannel(const Routine &kernel, const ParmVarDecl &image) {
    std::optional<Scalar> guess;
    for (const Routine *routine : reachedFrom({&kernel}))
        for (const BuiltinCall &use : routine->builtins) {
            if (use.kind != BuiltinKind::Image || use.name.starts_with("get_"))
                continue;
            const Scalar channel = use.name.ends_with("ui")  ? Scalar::UInt
                                   : use.name.ends_with("i") ? Scalar::Int
                                                             : Scalar::Float;
            const VarDecl *used = namedVariable(use.call->getArg(0));
            if (used && used->getName() == image.getName())
                return channel;
            guess = guess.value_or(channel);
        }
    return guess.value_or(Scalar::Float);
}

std::string spellingOf(const ASTContext &context, const ParmVarDecl &parameter) {
    std::string text = parameter.getType().getUnqualifiedType().getAsString(context.getPrintingPolicy());
    if (const auto *pipe = parameter.getType()->getAs<PipeType>())
        text = "pipe " + pipe->getElementType().getAsString(context.getPrintingPolicy());
    for (const llvm::StringRef word : {"__global", "__local", "__constant", "__read_", "__write_"})
        if (const auto at = text.find(word); at != std::string::npos)
            text.erase(at, 2);
    return text;
}

Parameter describeParameter(const ASTContext &context, const Routine &kernel, const ParmVarDecl &declaration) {
    const QualType type = declaration.getType();
    Parameter parameter{parameterName(declaration), spellingOf(context, declaration), parameterKind(type)};
    if (type->isPointerType()) {
        parameter.type = valueTypeOf(context, type->getPointeeType());
        parameter.readOnly = type->getPointeeType().isConstQualified() ||
                             addressSpaceOf(type->getPointeeType()) == LangAS::opencl_constant;
    } else if (const auto *pipe = type->getAs<PipeType>()) {
        const auto *access = declaration.getAttr<OpenCLAccessAttr>();
        parameter.type = valueTypeOf(context, pipe->getElementType());
        parameter.readOnly = !access || access->isReadOnly();
    } else if (type->isImageType()) {
        const std::string name = type.getCanonicalType().getAsString();
        parameter.type.scalar = imageChannel(kernel, declaration);
        parameter.imageShape = imageShapeOf(name);
        parameter.readOnly = llvm::StringRef(name).contains("read_only");
    } else if (parameter.kind == ParameterKind::Value) {
        parameter.type = valueTypeOf(context, type);
    }
    return parameter;
}

std::uint32_t dimensionsUsed(const ASTContext &context, const Routine &kernel) {
    std::int64_t highest = 0;
    for (const Routine *routine : calledFrom(kernel))
        for (const BuiltinCall &query : routine->builtins)
            if (query.kind == BuiltinKind::WorkItem && query.call->getNumArgs() == 1)
                highest = std::max(highest, constantValue(context, query.call->getArg(0)).value_or(0));
    return std::min<std::int64_t>(highest, 2) + 1;
}

KernelSignature describeKernel(const Unit &unit, const CallGraph &graph, const Routine &kernel) {
    KernelSignature signature{.name = kernel.name, .place = unit.place(kernel.function->getLocation())};
    for (const ParmVarDecl *parameter : kernel.parameters)
        signature.parameters.push_back(describeParameter(unit.context, kernel, *parameter));
    if (const auto *required = kernel.function->getAttr<ReqdWorkGroupSizeAttr>())
        signature.requiredGroup = {required->getXDim(), required->getYDim(), required->getZDim()};
    signature.dimensions = dimensionsUsed(unit.context, kernel);
    signature.startedByAnother = llvm::any_of(graph.kernels(), [&](const Routine *other) {
        return other != &kernel && reachedFrom({other}).contains(&kernel);
    });
    signature.reachesEnqueue = usesBuiltin(calledFrom(kernel), BuiltinKind::Enqueue);
    signature.usesDefaultQueue = usesBuiltin(reachedFrom({&kernel}), BuiltinKind::DefaultQueue);
    return signature;
}

std::string chooseRoot(const LowerRequest &request, const std::vector<KernelSignature> &kernels) {
    std::vector<const KernelSignature *> candidates;
    bool someKernelEnqueues = false;
    for (const KernelSignature &kernel : kernels) {
        if (kernel.name == request.rootKernel)
            return kernel.name;
        if (llvm::is_contained(request.otherKernels, kernel.name))
            continue;
        someKernelEnqueues |= kernel.reachesEnqueue;
        if (!kernel.startedByAnother)
            candidates.push_back(&kernel);
    }
    const bool evident = candidates.size() == 1 && (candidates[0]->reachesEnqueue || !someKernelEnqueues);
    return request.rootKernel.empty() && evident ? candidates[0]->name : "";
}

QualType capturedType(const ASTContext &context, const VarDecl *variable) {
    return variable->getType()->isArrayType() ? context.VoidPtrTy : variable->getType();
}

std::vector<Capture> describeCaptures(const ASTContext &context, const Routine &block) {
    std::vector<Capture> captures;
    std::uint64_t offset = 0;
    for (const VarDecl *variable : capturedVariables(context, block)) {
        const QualType type = capturedType(context, variable);
        if (bytesOf(context, type) == 0)
            continue;
        Capture &capture = captures.emplace_back(Capture{valueTypeOf(context, type), type->isPointerType()});
        capture.type.memberName = variable->getNameAsString();
        capture.type.memberOffset = std::exchange(offset, offset + capture.type.size);
    }
    return captures;
}

CallSite describeSite(const Unit &unit, const Site &site) {
    CallSite described{.place = unit.place(site.builtin.call->getBeginLoc()),
                       .isMarker = site.builtin.kind == BuiltinKind::Marker,
                       .caller = site.owner->name};
    described.label = described.isMarker ? "marker" : "block";
    if (!site.block)
        return described;
    described.captureBytes = captureBytes(unit.context, *site.block);
    described.captures = describeCaptures(unit.context, *site.block);
    const auto named =
        llvm::find_if(site.block->calls, [](auto &call) { return call.callee && call.callee->function; });
    if (named != site.block->calls.end())
        described.label = named->callee->name;
    return described;
}

/// False for a variable that is only ever stored to, which a compiler drops.
bool isReadOrAddressed(const Routine &routine, const VarDecl *variable) {
    int uses = 0;
    forEachNode(routine.body, [&](const Stmt &node) {
        if (const auto *reference = dyn_cast<DeclRefExpr>(&node))
            uses += reference->getDecl() == variable;
        const auto *store = dyn_cast<BinaryOperator>(&node);
        if (!store || store->getOpcode() != BO_Assign)
            return;
        const Expr *target = store->getLHS();
        while (const Expr *pointer = pointerBehind(target))
            target = pointer->IgnoreParenImpCasts();
        uses -= namedVariable(target) == variable;
    });
    return uses > 0;
}

std::vector<LocalMemoryUse> localMemoryInBlocks(const Unit &unit, const Slice &slice) {
    std::vector<LocalMemoryUse> uses;
    for (const Routine *routine : reachedFrom(slice.enqueuedBlocks.getArrayRef())) {
        for (const VarDecl *variable : routine->localVariables)
            if (isReadOrAddressed(*routine, variable))
                uses.push_back({unit.place(variable->getLocation()), variable->getNameAsString(), false});
        for (const BuiltinCall &builtin : routine->builtins)
            if (builtin.kind == BuiltinKind::Collective)
                uses.push_back({unit.place(builtin.call->getBeginLoc()), builtin.name.str(), true});
    }
    return uses;
}

} // namespace

std::string parameterName(const ParmVarDecl &parameter) {
    return parameter.getName().empty() ? "argument" + std::to_string(parameter.getFunctionScopeIndex())
                                       : parameter.getNameAsString();
}

ParameterKind parameterKind(QualType type) {
    if (type->isPointerType())
        return addressSpaceOf(type->getPointeeType()) == LangAS::opencl_local ? ParameterKind::LocalBuffer
                                                                              : ParameterKind::Buffer;
    if (type->isQueueT())
        return ParameterKind::Queue;
    if (type->isPipeType())
        return ParameterKind::Pipe;
    if (type->isImageType())
        return ParameterKind::Image;
    return type->isSamplerT() ? ParameterKind::Sampler : ParameterKind::Value;
}

std::vector<const VarDecl *> capturedVariables(const ASTContext &context, const Routine &block) {
    std::vector<const VarDecl *> variables;
    for (const BlockDecl::Capture &capture : block.block->captures())
        variables.push_back(capture.getVariable());
    std::ranges::stable_sort(variables, std::greater(), [&](const VarDecl *each) {
        const QualType type = capturedType(context, each);
        return hasLayout(type) ? context.getTypeAlign(type) : 0;
    });
    return variables;
}

std::uint32_t captureBytes(const ASTContext &context, const Routine &block) {
    std::uint64_t bytes = 0;
    for (const VarDecl *variable : capturedVariables(context, block))
        bytes += bytesOf(context, capturedType(context, variable));
    return std::min<std::uint64_t>(bytes, INT32_MAX);
}

void describeProgram(Unit &unit, const CallGraph &graph) {
    Analysis &analysis = unit.analysis;
    for (const Routine *kernel : graph.kernels())
        analysis.kernels.push_back(describeKernel(unit, graph, *kernel));
    analysis.rootKernel = chooseRoot(unit.request, analysis.kernels);
    for (const Site &site : graph.sites())
        analysis.sites.push_back(describeSite(unit, site));
    // A driver's compiler sees the whole source, whichever kernel is launched.
    analysis.localMemoryInBlocks = localMemoryInBlocks(unit, Slice(graph, graph.kernels()));
}

} // namespace enqlab
