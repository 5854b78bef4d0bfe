#pragma once

#include "engine/guarded_pages.h"
#include "model/run.h"
#include "queue/trace_recorder.h"

#include <CL/opencl.hpp>

namespace enqlab {

/// The memory in which a native program counts its enqueues. A device that shares the host's shows it while it runs.
class Counters {
public:
    Counters(const cl::Context &context, const RunRequest &request);

    [[nodiscard]] const cl::Buffer &buffer() const { return m_buffer; }

    /// Brings the counts up to date on any device, once its launches are complete.
    void fetch(const cl::CommandQueue &queue) const;

    /// The deepest generation that a child has started in, or 0.
    [[nodiscard]] std::uint32_t deepest() const;

    /// Launches that were accepted and have not begun.
    [[nodiscard]] std::int32_t unstarted() const;

    /// Adds the first `count` generations, with their totals. Only those of a finished run can allow for launches that
    /// were accepted and never started.
    void recordGenerations(TraceRecorder &recorder, std::uint32_t count, bool isFinished) const;
    void recordRefusals(TraceRecorder &recorder, bool isRoot) const;

private:
    const RunRequest &m_request;
    std::size_t m_bytes;
    GuardedPages m_pages;
    cl::Buffer m_buffer;
};

} // namespace enqlab
