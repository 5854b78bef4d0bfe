#pragma once

#include "engine/portable/program_cache.h"
#include "engine/portable/queue_memory.h"
#include "engine/trace_sink.h"

namespace enqlab {

/// Runs lowered programs on one device, and keeps between runs whatever is slow to make.
class PortableEngine {
public:
    explicit PortableEngine(FoundDevice device) : m_device(std::move(device)), m_programs(m_device) {}

    /// After a cl::Error the engine is of no more use.
    [[nodiscard]] RunResult run(const RunRequest &request, TraceSink &sink);

private:
    [[nodiscard]] LogCapacity capacityFor(const RunRequest &request) const;
    void growFor(const LogOverflow &overflow, const LogCapacity &tried);

    OpenDevice m_device;
    ProgramCache m_programs;
    std::unique_ptr<QueueMemory> m_queueMemory;
    LogCapacity m_grownTo; ///< What earlier runs turned out to need.
};

} // namespace enqlab
