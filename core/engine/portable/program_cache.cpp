#include "engine/portable/program_cache.h"

#include "engine/repetition.h"

namespace enqlab {
namespace {

constexpr std::size_t keptPrograms = 32;

/// ENQ_BUILD
enum : unsigned { PlainKernels = 1, ConditionalBarriers = 2, Preparation = 4 };

/// The first macro is the include guard of Clang's opencl-c.h.
constexpr const char *withOwnDeclarations = " -D_OPENCL_H_ -DENQ_DECLARES_BUILTINS";

bool hasConditionalBarrier(const PortableProgram &program) {
    return std::ranges::any_of(program.hostEntries,
                               [](const auto &named) { return named.second.hasConditionalBarrier; }) ||
           std::ranges::any_of(program.blocks,
                               [](const EnqueuedBlock &block) { return block.entry.hasConditionalBarrier; });
}

std::string commonOptions(const FoundDevice &device, const BuildOptions &options) {
    std::string text = "-cl-std=CL1.2 -w";
    if (device.description.kind != DeviceKind::Cpu)
        text += " -DENQ_GROUPS_ARE_PARALLEL";
    if (device.quirks.vectorisesGroups)
        text += " -DENQ_GROUPS_ARE_VECTORS";
    if (device.quirks.copiesKernels)
        text += " -DENQ_KERNELS_ARE_COPIED";
    if (device.quirks.hidesImageFunctions)
        text += " -D__opencl_c_images=1";
    for (const std::string &option : options.others)
        text += " " + option;
    return text;
}

} // namespace

BuiltProgram &ProgramCache::get(const PortableProgram &program, const BuildOptions &options, double &buildMs) {
    const auto found = std::ranges::find_if(m_entries, [&](const Entry &entry) {
        return entry.source == program.source && entry.options == options.others;
    });
    if (found != m_entries.end()) {
        m_entries.splice(m_entries.begin(), m_entries, found);
        return found->built;
    }

    const Stopwatch stopwatch;
    const std::string common = commonOptions(m_device.found, options);
    const bool skipsHeader = m_device.found.quirks.readsAllBuiltins && program.declaresBuiltins;
    BuiltProgram built = build(program, skipsHeader ? common + withOwnDeclarations : common);
    built.skippedHeader = skipsHeader;
    if (skipsHeader && built.error != CL_SUCCESS) // A release of the driver may spell a built-in in its own way.
        built = build(program, common);
    buildMs = stopwatch.milliseconds();

    if (m_entries.size() == keptPrograms)
        m_entries.pop_back();
    m_entries.push_front({program.source, options.others, std::move(built)});
    return m_entries.front().built;
}

BuiltProgram ProgramCache::build(const PortableProgram &program, const std::string &options) const {
    const DriverQuirks &quirks = m_device.found.quirks;
    const auto choosing = [&](unsigned kernels) { return options + " -DENQ_BUILD=" + std::to_string(kernels); };
    // Each kernel costs compile time, and in shared memory the host knows the addresses that this one would note.
    const bool prepares = program.variableBytes != 0 || !quirks.sharesHostMemory;
    const unsigned optimised = prepares ? PlainKernels | Preparation : PlainKernels;
    BuiltProgram built;
    if (quirks.miscompilesBarriers) {
        buildPart(program.source, choosing(optimised) + " -DENQ_GUARDS_BARRIERS", built);
        if (built.error == CL_SUCCESS && hasConditionalBarrier(program))
            buildPart(program.source, choosing(ConditionalBarriers) + " -cl-opt-disable", built);
    } else {
        buildPart(program.source, choosing(optimised | ConditionalBarriers), built);
    }
    return built;
}

void ProgramCache::buildPart(const std::string &source, const std::string &options, BuiltProgram &built) const {
    cl::Program program(m_device.context, source);
    const cl::Device &device = m_device.found.handle;
    built.error = clBuildProgram(program(), 1, &device(), options.c_str(), nullptr, nullptr);
    const std::string log = program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device);
    if (log.find_first_not_of(" \n") != std::string::npos)
        built.log += log;
    if (built.error != CL_SUCCESS)
        return;
    if (m_device.found.quirks.compilesLate)
        std::ignore = program.getInfo<CL_PROGRAM_BINARY_SIZES>();
    std::vector<cl::Kernel> kernels;
    program.createKernels(&kernels);
    for (const cl::Kernel &kernel : kernels)
        built.kernels[kernel.getInfo<CL_KERNEL_FUNCTION_NAME>()] = kernel;
}

} // namespace enqlab
