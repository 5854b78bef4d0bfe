#pragma once

#include "model/trace.h"

#include <optional>
#include <span>
#include <string_view>

namespace enqlab {

/// Grows a trace within its limits, and knows what has changed since the last update was taken.
class TraceRecorder {
public:
    /// Keeps the lists' memory for the next run.
    void clear();
    void replace(Trace trace);

    [[nodiscard]] const Trace &trace() const { return m_trace; }
    [[nodiscard]] TraceTotals &totals();

    /// The new entries, which are fewer than `count` once the list reaches its limit.
    std::span<Launch> addLaunches(const Launch &launch, std::size_t count);

    /// Those of the entries that the list holds.
    [[nodiscard]] std::span<Launch> editLaunches(std::size_t first, std::size_t count);

    void setRange(Launch &launch, const NdRange &range);
    void addWait(const EventWait &wait);
    void addGeneration(const Generation &generation);
    void addRefusals(const Refusals &refusals);
    void addOutput(std::string_view text);

    /// Nothing if the trace is as it was.
    [[nodiscard]] std::optional<TraceUpdate> takeUpdate();

private:
    Trace m_trace;
    TraceMark m_unchanged;
    bool m_changed = false;
};

} // namespace enqlab
