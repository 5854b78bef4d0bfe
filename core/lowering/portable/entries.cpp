#include "lowering/portable/entries.h"

#include "kernels/runtime/layout.h"
#include "lowering/analysis/signatures.h"
#include "lowering/portable/definitions.h"
#include "model/trace.h"

#include <llvm/ADT/StringSwitch.h>

#include <set>

namespace enqlab {
namespace {

using namespace clang;

constexpr const char *packedEntry = "enq_packed";

// Some drivers align local memory only as far as the parameter's type asks.
constexpr const char *anyLocal = "local ulong16 *";

/// Long work gains nothing from a driver's loops over work-items, and in a function of its own it is compiled once.
enum class Work : std::uint8_t { InKernel, Apart };

class EntryWriter {
public:
    EntryWriter(Translation &translation, PortableProgram &program) : m_translation(translation), m_program(program) {}

    void writeHostEntry(const Routine &kernel) {
        Parameters parameters = leadingParameters();
        parameters.add("enq_host_range", "enq_range_given");
        Words arguments;
        for (const ParmVarDecl *parameter : kernel.parameters)
            arguments.push_back(hostArgument(parameter, parameters));
        const GroupNeeds &needs = m_translation.groups.needs(kernel);
        const EntryKernel entry = describe("enq_host_" + m_translation.functionName(kernel), needs);
        m_program.hostEntries[kernel.name] = entry;
        const bool isLong = !needs.usesGroup && usesBuiltin(calledFrom(kernel), BuiltinKind::Enqueue);
        writeKernel(entry, needs, parameters, isLong ? Work::Apart : Work::InKernel,
                    concatenate("    enq_enter_host_launch(enq, enq_range_given, enq_real);\n    ",
                                m_translation.call(kernel, arguments), ";\n"));
    }

    void writeBlockEntries() {
        const Slice &slice = m_translation.slice;
        std::string packedCases;
        for (const Routine *block : slice.enqueuedBlocks) {
            const GroupNeeds &needs = m_translation.groups.needs(*block);
            const EntryKernel entry =
                describe(needs.usesGroup ? concatenate("enq_groups_of_block", block->index) : packedEntry, needs);
            const bool enqueues = usesBuiltin(calledFrom(*block), BuiltinKind::Enqueue);
            m_program.blocks.push_back({entry, static_cast<std::uint32_t>(block->parameters.size()), enqueues});
            if (needs.usesGroup)
                writeGroupedEntry(*block, entry, needs);
            else
                packedCases += packedCase(*block);
        }
        for (const Site &site : slice.graph.sites())
            m_program.blockOfSite.push_back(site.block && slice.routines.contains(site.owner)
                                                ? llvm::find(slice.enqueuedBlocks, site.block) -
                                                      slice.enqueuedBlocks.begin()
                                                : noIndex);
        if (!packedCases.empty())
            writeKernel({packedEntry}, {}, childParameters(), Work::Apart,
                        concatenate("    ENQ_FOR_EACH_PACKED_LAUNCH {\n        switch (enq_at.record->site) {\n",
                                    packedCases, "        }\n    }\n    enq_mark_gaps(enq);\n"));
    }

    void writePreparation() {
        const std::string stores = writeInitialisation(m_translation);
        std::string addresses;
        for (const auto &[index, buffer] : buffers())
            addresses += concatenate("    enq_addresses(enq)[", index, "] = (size_t)", buffer, ";\n");
        m_text +=
            concatenate("\n#if ENQ_BUILD & 4\nkernel void ", callText("enq_prepare", leadingParameters().declarations),
                        " {\n    ENQ_BEGIN;\n", addresses, stores, "}\n#endif\n");
    }

    [[nodiscard]] const std::string &text() const { return m_text; }

private:
    std::string hostArgument(const ParmVarDecl *parameter, Parameters &parameters) {
        const QualType type = parameter->getType();
        const std::string spelled = m_translation.types.name(type);
        if (const auto index = m_translation.shared.indexOf(parameter)) {
            if (type->isImageType() || type->isSamplerT())
                return std::to_string(*index + (type->isSamplerT() ? SharedArguments::firstSamplerHandle : 0));
            return castText(spelled, m_translation.shared.all()[*index].name);
        }
        const std::string &name = m_translation.names.of(parameter);
        parameters.add(type->isPointerType() ? anyLocal : type->isQueueT() ? "uint" : spelled, name);
        return type->isPointerType() ? castText(spelled, name) : name;
    }

    [[nodiscard]] EntryKernel describe(std::string name, const GroupNeeds &needs) const {
        EntryKernel entry{std::move(name), needs.usesGroup, needs.hasConditionalBarrier, needs.usesScratch};
        for (const VarDecl *variable : needs.localVariables)
            entry.localVariables.push_back(
                std::max<std::uint64_t>(m_translation.unit.context.getTypeSize(variable->getType()) / 8, 1));
        return entry;
    }

    std::string loadCaptures(const Routine &block) {
        const std::string type = m_translation.capturesType(block);
        const std::uint32_t bytes = captureBytes(m_translation.unit.context, block);
        const char *place =
            bytes > ENQ_INLINE_CAPTURE_BYTES ? "enq_large_captures(enq_at.record)" : "(enq_at.record + 1)";
        return concatenate(type, " enq_captures = ", bytes ? concatenate("*(global ", type, " *)", place) : "{0}",
                           ";\n");
    }

    /// Of every range that the block is enqueued with, or 0 if that is not evident.
    [[nodiscard]] unsigned knownDimensions(const Routine &block) const {
        std::set<unsigned> found;
        for (const Site &site : m_translation.slice.graph.sites())
            if (site.block == &block) {
                const auto call = asBuiltinCall(*site.arguments.range->IgnoreUnlessSpelledInSource()->IgnoreParens());
                found.insert(llvm::StringSwitch<unsigned>(call ? call->name : "")
                                 .Case("ndrange_1D", 1)
                                 .Case("ndrange_2D", 2)
                                 .Default(0));
            }
        return found.size() == 1 ? *found.begin() : 0;
    }

    std::string packedCase(const Routine &block) {
        std::string labels;
        for (const auto &[index, site] : llvm::enumerate(m_translation.slice.graph.sites()))
            if (site.block == &block)
                labels += concatenate("case ", index, ": ");
        return concatenate("        ", labels, "{\n            ", loadCaptures(block),
                           "            ENQ_FOR_EACH_PACKED_ITEM(", knownDimensions(block), ") ",
                           m_translation.call(block, {"enq_captures"}), ";\n            break;\n        }\n");
    }

    void writeGroupedEntry(const Routine &block, const EntryKernel &entry, const GroupNeeds &needs) {
        Parameters parameters = childParameters();
        Words arguments{"enq_captures"};
        for (const ParmVarDecl *parameter : block.parameters)
            arguments.push_back(hostArgument(parameter, parameters));
        writeKernel(entry, needs, parameters, Work::InKernel,
                    concatenate("    ENQ_ENTER_GROUP(", knownDimensions(block), ");\n    ", loadCaptures(block), "    ",
                                m_translation.call(block, arguments), ";\n"));
    }

    [[nodiscard]] Parameters leadingParameters() const {
        Parameters parameters;
        parameters.addList("COMMON");
        for (const SharedArgument &each : m_translation.shared.all())
            parameters.add(each.type, each.name);
        return parameters;
    }

    [[nodiscard]] Parameters childParameters() const {
        Parameters parameters = leadingParameters();
        parameters.addList("CHILD");
        return parameters;
    }

    /// By their places among the noted addresses.
    [[nodiscard]] std::map<std::size_t, std::string> buffers() const {
        const std::vector<SharedArgument> &shared = m_translation.shared.all();
        std::map<std::size_t, std::string> found{{shared.size(), "enq_variables"}};
        for (const auto &[index, argument] : llvm::enumerate(shared))
            if (argument.hasAddress)
                found[index] = argument.name;
        return found;
    }

    [[nodiscard]] std::string addressChecks() const {
        if (m_translation.slice.enqueuedBlocks.empty() && m_translation.storage.bufferBytes() == 0)
            return "";
        std::string text = "    if (enq_is_first_item(enq_real)) {\n";
        for (const auto &[index, buffer] : buffers())
            text += concatenate("        enq_check_address(enq, ", index, ", ", buffer, ");\n");
        return text + "    }\n";
    }

    void writeKernel(const EntryKernel &entry, const GroupNeeds &needs, Parameters parameters, Work place,
                     const std::string &work) {
        std::string body = "    ENQ_BEGIN;\n";
        for (const VarDecl *variable : needs.localVariables) {
            const std::string &name = m_translation.names.of(variable);
            parameters.add(anyLocal, name);
            body += concatenate("    enq->locals[", m_translation.storage.indexOf(variable), "] = ", name, ";\n");
        }
        if (needs.usesScratch) {
            parameters.add("local ulong *", "enq_scratch");
            body += "    enq->scratch = enq_scratch;\n";
        }
        body += addressChecks() + work;

        m_text += concatenate("\n#if ENQ_BUILD & ", entry.hasConditionalBarrier ? 2 : 1, "\n");
        const std::string kernel = callText(entry.name, parameters.declarations);
        if (place == Work::InKernel) {
            m_text += concatenate("kernel void ", kernel, " {\n    ENQ_READ_IDS;\n", body, "}\n#endif\n");
            return;
        }
        const std::string function = "enq_work_of_" + entry.name;
        parameters.addList("ID");
        m_text += concatenate("ENQ_BODY_LINKAGE void ", callText(function, parameters.declarations),
                              " {\n    ENQ_TAKE_IDS;\n", body, "}\n\nkernel void ", kernel, " {\n    ",
                              callText(function, parameters.names), ";\n}\n#endif\n");
    }

    Translation &m_translation;
    PortableProgram &m_program;
    std::string m_text;
};

} // namespace

std::string writeEntries(Translation &translation, PortableProgram &program) {
    EntryWriter writer(translation, program);
    for (const Routine *kernel : translation.slice.kernels)
        writer.writeHostEntry(*kernel);
    writer.writeBlockEntries();
    writer.writePreparation();
    return writer.text();
}

} // namespace enqlab
