#include "lowering/analysis/signatures.h"
#include "lowering/portable/builtin_calls.h"

namespace enqlab {
namespace {

using namespace clang;

/// Checks of pointers that may or may not be global when they are captured.
std::string captureChecks(Translation &translation, const Routine &block, std::size_t site) {
    std::string text;
    for (const BlockDecl::Capture &capture : block.block->captures())
        if (translation.spaces.of(capture.getVariable()).space() == Space::Varying)
            text += concatenate("    enq_check_capture(state, ", site, ", (enq_pointer)captures.",
                                translation.names.of(capture.getVariable()), ");\n");
    return text;
}

/// The members of enq_command that are the same for each call from a site.
Words siteConstants(Translation &translation, const Site &site, std::size_t index) {
    if (!site.block)
        return {std::to_string(index), "true", "false", "0", "0", "0"};
    const ASTContext &context = translation.unit.context;
    const GroupNeeds &needs = translation.groups.needs(*site.block);
    std::uint64_t localBytes = 0;
    for (const VarDecl *variable : needs.localVariables)
        localBytes += context.getTypeSize(variable->getType()) / 8;
    return {std::to_string(index),
            "false",
            needs.usesGroup ? "true" : "false",
            std::to_string(captureBytes(context, *site.block)),
            std::to_string(std::min<std::uint64_t>(localBytes, UINT32_MAX)),
            std::to_string(site.arguments.localSizes.size())};
}

std::string siteFunction(Translation &translation, const Site &site, std::size_t index) {
    Words parameters{"global enq_state *state", "global ulong *log", "enq_tickets *tickets", "uint parent",
                     "enq_queue queue",         "int flags",         "enq_range range",      "uint waitCount",
                     "enq_pointer waitList",    "enq_pointer result"};
    if (site.block)
        parameters.push_back(translation.capturesType(*site.block) + " captures");
    Words sizes;
    while (sizes.size() < site.arguments.localSizes.size()) {
        sizes.push_back(concatenate("size", sizes.size()));
        parameters.push_back("ulong " + sizes.back());
    }
    std::string text =
        concatenate("(", commaList(parameters), ") {\n    ulong sizes[] = {", sizes.empty() ? "0" : commaList(sizes),
                    "};\n    enq_command command = {", commaList(siteConstants(translation, site, index)),
                    ", sizes, queue, flags, range, waitCount, waitList, result};\n    global void *target;\n"
                    "    int code = enq_submit(state, log, tickets, parent, &command, &target);\n");
    if (site.block && site.block->block->hasCaptures())
        text += concatenate(captureChecks(translation, *site.block, index), "    if (target)\n        *(global ",
                            translation.capturesType(*site.block), " *)target = captures;\n");
    return translation.helper("site", "int", text + "    return code;\n}", "ENQ_SITE_LINKAGE");
}

} // namespace

std::string writeEnqueueCall(ExpressionWriter &writer, const BuiltinCall &builtin) {
    const std::vector<Site> &sites = writer.translation.slice.graph.sites();
    const auto site = llvm::find_if(sites, [&](const Site &each) { return each.builtin.call == builtin.call; });
    const EnqueueArguments &given = site->arguments;
    const auto valueOr = [&](const Expr *argument, const char *absent) {
        return argument ? writer.value(argument) : absent;
    };
    Words arguments{"enq->state, enq->log, enq->tickets, enq->ordinal",
                    writer.value(given.queue),
                    valueOr(given.flags, "0"),
                    valueOr(given.range, "enq_line1(0)"),
                    valueOr(given.waitCount, "0"),
                    writer.taggedPointer(given.waitList),
                    writer.taggedPointer(given.result)};
    if (given.block)
        arguments.push_back(writer.value(given.block));
    for (const Expr *size : given.localSizes)
        arguments.push_back(writer.value(size));
    return callText(siteFunction(writer.translation, *site, site - sites.begin()), arguments);
}

} // namespace enqlab
