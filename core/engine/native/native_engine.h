#pragma once

#include "engine/native/native_build.h"
#include "engine/trace_sink.h"

namespace enqlab {

/// Runs the user's own source on a driver's own queues.
class NativeEngine {
public:
    /// A request that needs a device queue must name a device that reports them: others hang or end the process.
    [[nodiscard]] RunResult run(const RunRequest &request, TraceSink &sink);

private:
    NativeBuilder m_builder;
};

} // namespace enqlab
