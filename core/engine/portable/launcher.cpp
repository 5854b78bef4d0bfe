#include "engine/portable/launcher.h"

#include "engine/findings.h"
#include "engine/portable/run_aborted.h"

#include <algorithm>
#include <numeric>

namespace enqlab {
namespace {

/// ENQ_COMMON_PARAMETERS
enum : cl_uint { StateArgument, LogArgument, PrintedArgument, VariablesArgument, FirstSharedArgument };

constexpr std::uint64_t packedGroupOnGpu = 128;
constexpr std::uint64_t vectorLanes = 16;
constexpr std::uint64_t chunksPerCore = 64; // Enough to even out launches of unequal cost.

std::uint64_t dividedUp(std::uint64_t amount, std::uint64_t by) {
    return amount / by + (amount % by != 0);
}

/// As collectives.cl lays it out.
std::uint64_t scratchBytes(const FoundDevice &device, std::uint64_t groupSize) {
    return groupSize * (device.description.kind == DeviceKind::Cpu ? 16 : 8);
}

GroupLimits groupLimits(const FoundDevice &device, const cl::Kernel &kernel) {
    const std::vector<std::size_t> sizes = device.handle.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>();
    return {device.quirks.understatesKernelGroupSize
                ? device.description.maxGroupSize
                : kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device.handle),
            {sizes.at(0), sizes.at(1), sizes.at(2)}};
}

/// Short launches leave lanes empty, and an enqueue costs several times as much in vector code.
bool gainsFromVectors(const Dispatch &dispatch) {
    return dispatch.units >= dispatch.launches * vectorLanes / 2 + dispatch.parents * vectorLanes * 16;
}

cl::NDRange extentAsRange(const Extent &extent) {
    return {extent[0], extent[1], extent[2]};
}

} // namespace

ChildLimits childLimits(const FoundDevice &device, const RunRequest &request, const BuiltProgram &built) {
    std::uint64_t groupSize = device.description.maxGroupSize;
    bool usesScratch = false;
    for (const EnqueuedBlock &block : request.portable->blocks) {
        if (!block.entry.usesGroup)
            continue;
        const GroupLimits limits = groupLimits(device, built.kernels.at(block.entry.name));
        groupSize = std::min({groupSize, limits.items, limits.itemsByDimension[0]});
        usesScratch = usesScratch || block.entry.usesScratch;
    }
    const std::uint64_t localBytes = std::min<std::uint64_t>(device.description.localMemoryBytes, ENQ_NONE - 1);
    const std::uint64_t scratchItems =
        usesScratch ? std::min<std::uint64_t>(groupSize, request.rules.maxChildGroup) : 0;
    return {static_cast<std::uint32_t>(groupSize),
            static_cast<std::uint32_t>(localBytes - std::min(localBytes, scratchBytes(device, scratchItems)))};
}

Launcher::Launcher(const OpenDevice &device, const RunRequest &request, BuiltProgram &built,
                   const ProgramMemory &memory, const QueueMemory &queue)
    : m_device(device), m_request(request), m_built(built), m_memory(memory), m_queue(queue),
      m_firstOwnArgument(FirstSharedArgument + request.portable->sharedArguments.size()),
      m_mostWorkers(device.found.description.kind == DeviceKind::Cpu
                        ? chunksPerCore * device.found.handle.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>()
                        : std::uint64_t{1} << 30) {
    for (auto &[name, kernel] : built.kernels) {
        kernel.setArg(StateArgument, queue.state());
        kernel.setArg(PrintedArgument, queue.printed());
        kernel.setArg(VariablesArgument, memory.variables());
        cl_uint index = FirstSharedArgument;
        for (const std::string &shared : request.portable->sharedArguments)
            memory.bind(kernel, index++, shared);
    }
}

bool Launcher::prepare() {
    const auto found = m_built.kernels.find("enq_prepare");
    if (found == m_built.kernels.end())
        return false;
    cl::Kernel &kernel = found->second;
    kernel.setArg(LogArgument, m_queue.outputLog());
    m_device.queue.enqueueNDRangeKernel(kernel, cl::NullRange, {1}, {1});
    return true;
}

NdRange Launcher::checkedRange(const BoundLaunch &launch) const {
    const EntryKernel &entry = m_request.portable->hostEntries.at(launch.kernel.name);
    const GroupLimits limits = groupLimits(m_device.found, m_built.kernels.at(entry.name));
    const NdRange range = completeRange(launch, limits);
    const bool uniformGroups = m_request.options.uniformGroups || m_request.options.standard.starts_with("CL1");
    if (const std::int32_t code = rangeError(range, launch.kernel, limits, uniformGroups))
        throw RunAborted(FailedCall{"clEnqueueNDRangeKernel", code});

    // PoCL would end the process.
    std::uint64_t localBytes = std::reduce(entry.localVariables.begin(), entry.localVariables.end()) +
                               (entry.usesScratch ? scratchBytes(m_device.found, volumeOf(range.local)) : 0);
    for (const Parameter &parameter : launch.kernel.parameters)
        if (const Argument &argument = m_request.arguments.at(parameter.name);
            parameter.kind == ParameterKind::LocalBuffer)
            localBytes += argument.count * argument.elementSize;
    if (localBytes > m_device.found.description.localMemoryBytes) {
        const FailedCall refusal{"clEnqueueNDRangeKernel", CL_OUT_OF_RESOURCES};
        throw RunAborted(refusal,
                         {localMemoryExceeded(launch.kernel, localBytes, m_device.found.description, refusal)});
    }
    return range;
}

void Launcher::bindLocalMemory(cl::Kernel &kernel, cl_uint index, const EntryKernel &entry,
                               std::uint64_t groupSize) const {
    for (const std::uint64_t bytes : entry.localVariables)
        kernel.setArg(index++, cl::Local(std::max<std::uint64_t>(bytes, 1)));
    if (entry.usesScratch)
        kernel.setArg(index, cl::Local(scratchBytes(m_device.found, groupSize)));
}

void Launcher::launchFromHost(const KernelSignature &signature, const NdRange &range, const GroupPiece &piece) {
    enq_host_range hostRange{.dimensions = range.dimensions};
    std::ranges::copy(range.global, hostRange.size);
    std::ranges::copy(range.offset, hostRange.offset);
    std::ranges::copy(range.local, hostRange.group);
    std::ranges::copy(piece.firstGroup, hostRange.firstGroup);

    const EntryKernel &entry = m_request.portable->hostEntries.at(signature.name);
    cl::Kernel &kernel = m_built.kernels.at(entry.name);
    kernel.setArg(LogArgument, m_queue.outputLog());
    cl_uint index = m_firstOwnArgument;
    kernel.setArg(index++, hostRange);
    for (const Parameter &parameter : signature.parameters)
        if (parameter.kind == ParameterKind::Value || parameter.kind == ParameterKind::LocalBuffer ||
            parameter.kind == ParameterKind::Queue)
            m_memory.bind(kernel, index++, parameter.name);
    bindLocalMemory(kernel, index, entry, volumeOf(piece.groupSize));

    Extent global{};
    std::ranges::transform(piece.groups, piece.groupSize, global.begin(), std::multiplies());
    m_device.queue.enqueueNDRangeKernel(kernel, cl::NullRange, extentAsRange(global), extentAsRange(piece.groupSize));
}

Launcher::Grid Launcher::packedGrid(const Dispatch &dispatch, bool drains) const {
    const bool isCpu = m_device.found.description.kind == DeviceKind::Cpu;
    const std::uint64_t lanes =
        m_device.found.quirks.vectorisesGroups && !drains && gainsFromVectors(dispatch) ? vectorLanes : 1;
    const std::uint64_t workersInGroup = isCpu ? 1 : packedGroupOnGpu;
    const std::uint64_t steps = dividedUp(dispatch.units, lanes * (drains ? workersInGroup : m_mostWorkers));
    const std::uint64_t chunk = std::min<std::uint64_t>(steps * lanes, ENQ_NONE);
    return {dividedUp(dispatch.units, chunk * workersInGroup), workersInGroup * lanes, chunk};
}

void Launcher::launchChildren(const Dispatch &dispatch, bool drains) {
    const EntryKernel &entry = m_request.portable->blocks[dispatch.shape.block].entry;
    const auto [groups, groupSize, chunk] =
        entry.usesGroup ? Grid{dispatch.units, dispatch.shape.groupSize, 1} : packedGrid(dispatch, drains);

    cl::Kernel &kernel = m_built.kernels.at(entry.name);
    kernel.setArg(LogArgument, m_queue.outputLog());
    cl_uint index = m_firstOwnArgument;
    kernel.setArg(index++, m_queue.inputLog());
    kernel.setArg(index++, m_queue.table());
    kernel.setArg(index++, cl_uint{dispatch.firstSegment});
    kernel.setArg(index++, cl_uint{dispatch.segments});
    kernel.setArg(index++, cl_ulong{dispatch.units});
    kernel.setArg(index++, static_cast<cl_uint>(chunk));
    for (const std::uint64_t bytes : dispatch.shape.localBytes)
        kernel.setArg(index++, cl::Local(bytes));
    bindLocalMemory(kernel, index, entry, groupSize);
    m_device.queue.enqueueNDRangeKernel(kernel, cl::NullRange, {groups * groupSize}, {groupSize});
}

} // namespace enqlab
