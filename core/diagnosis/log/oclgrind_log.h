#pragma once

#include "model/finding.h"
#include "model/trace.h"

#include <array>
#include <string_view>
#include <vector>

namespace enqlab {

/// One of the user's buffers, where Oclgrind put it.
struct WatchedBuffer {
    std::string name;
    std::uint64_t address = 0;
    std::uint64_t bytes = 0;
};

/// A work-item that a report speaks of.
struct Culprit {
    std::uint64_t launch = 0;           ///< In the trace.
    std::array<std::uint64_t, 3> id{};  ///< In the dispatch, which for a launch from the host is the user's id.
    std::optional<std::uint64_t> rank;  ///< Of a child's work-item, among those of its launch in the dispatch.
    std::optional<std::uint64_t> piece; ///< Where those are real groups: a bit for each axis on which they are short.
};

/// One complaint of Oclgrind's.
struct OclgrindReport {
    std::string_view headline;
    std::string_view kernel; ///< Of the lowered program.
    std::string_view detail; ///< "Only 1 out of 2 work-items executed barrier"
    std::optional<std::uint64_t> address;
    std::optional<WatchedBuffer> buffer; ///< The one at or near a global address.
    std::vector<SourcePlace> places;     ///< A race has two. One in the queue's own code has no line.
    std::vector<Culprit> culprits;       ///< Likewise.
};

/// Reads a runner's standard error, where the engine's `@enqlab` lines say what each dispatch carries.
[[nodiscard]] std::vector<OclgrindReport> oclgrindReports(std::string_view log);

/// The global id that a child's work-item was told.
[[nodiscard]] std::array<std::uint64_t, 3> globalIdOf(const Culprit &child, const NdRange &range);

} // namespace enqlab
