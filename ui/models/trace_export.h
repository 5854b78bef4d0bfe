#pragma once

#include "model/report.h"

#include <string>

namespace enqlab {

/// A row for each generation, with all that the two charts draw.
[[nodiscard]] std::string generationsCsv(const Trace &trace);

/// Chrome's trace format, in which a generation lasts a millisecond: a span for each launch from its enqueue until its
/// slot was freed, and counters for the charts.
[[nodiscard]] std::string chromeTrace(const Report &report);

} // namespace enqlab
