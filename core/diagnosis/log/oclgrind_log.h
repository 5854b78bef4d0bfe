#pragma once

#include "model/finding.h"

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
    std::uint64_t launch = 0;            ///< In the trace.
    std::array<std::uint64_t, 3> item{}; ///< Its global id in the dispatch, less that of its launch's first work-item.
    bool isInChild = false;              ///< Off: the host launched it, so `item` is the id that the user knows.
};

/// One complaint of Oclgrind's.
struct OclgrindReport {
    std::string_view headline;
    std::string_view instruction; ///< The first that it quotes.
    std::string_view detail;      ///< "Only 1 out of 2 work-items executed barrier"
    std::optional<std::uint64_t> address;
    std::optional<WatchedBuffer> buffer; ///< The one at or near a global address.
    std::vector<SourcePlace> places;     ///< A race has two. One in the queue's own code has no line.
    std::vector<Culprit> culprits;       ///< Likewise.
};

/// Reads a runner's standard error, where the engine's `@enqlab` lines say what each dispatch carries.
[[nodiscard]] std::vector<OclgrindReport> oclgrindReports(std::string_view log);

} // namespace enqlab
