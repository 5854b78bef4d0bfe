#pragma once

#include "engine/trace_sink.h"

#include <thread>

namespace enqlab {

/// Keeps the trace growing while a driver runs a tree on its own. It collects what kernels print, which drivers write
/// to standard output, and calls `recount` now and then, at its end, and if the process is about to die.
class RunWatcher {
public:
    RunWatcher(TraceSink &sink, TraceSink::Edit recount);
    ~RunWatcher();
    RunWatcher(const RunWatcher &) = delete;
    RunWatcher &operator=(const RunWatcher &) = delete;

private:
    void watch();
    void takeOutput(TraceRecorder &recorder) const;
    void catchUp(TraceRecorder &recorder) const;

    TraceSink &m_sink;
    TraceSink::Edit m_recount;
    int m_printed = -1; ///< The reading end of a pipe, which stands in for standard output.
    int m_formerOutput = -1;
    int m_stop = -1;
    std::thread m_thread;
};

} // namespace enqlab
