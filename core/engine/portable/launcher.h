#pragma once

#include "engine/host_range.h"
#include "engine/portable/program_cache.h"
#include "engine/portable/program_memory.h"
#include "engine/portable/queue_memory.h"

namespace enqlab {

/// What the device allows the children of this program.
[[nodiscard]] ChildLimits childLimits(const FoundDevice &device, const RunRequest &request, const BuiltProgram &built);

/// Enqueues the kernels of a lowered program, with their arguments as PortableProgram describes them.
class Launcher {
public:
    /// All of these must outlive it.
    Launcher(const OpenDevice &device, const RunRequest &request, BuiltProgram &built, const ProgramMemory &memory,
             const QueueMemory &queue);

    /// False, with nothing enqueued, if the program was built without `enq_prepare`.
    [[nodiscard]] bool prepare();

    /// Of one packed dispatch.
    [[nodiscard]] std::uint64_t mostWorkers() const { return m_mostWorkers; }

    /// Throws RunAborted if a driver would refuse the launch.
    [[nodiscard]] NdRange checkedRange(const BoundLaunch &launch) const;

    void launchFromHost(const KernelSignature &signature, const NdRange &range, const GroupPiece &piece);

    /// A dispatch that `drains` is one work-group.
    void launchChildren(const Dispatch &dispatch, bool drains);

private:
    struct Grid {
        std::uint64_t groups;
        std::uint64_t groupSize;
        std::uint64_t chunk; ///< The units of each worker.
    };

    [[nodiscard]] Grid packedGrid(const Dispatch &dispatch, bool drains) const;
    void bindLocalMemory(cl::Kernel &kernel, cl_uint index, const EntryKernel &entry, std::uint64_t groupSize) const;

    const OpenDevice &m_device;
    const RunRequest &m_request;
    BuiltProgram &m_built;
    const ProgramMemory &m_memory;
    const QueueMemory &m_queue;
    cl_uint m_firstOwnArgument;
    std::uint64_t m_mostWorkers;
};

} // namespace enqlab
