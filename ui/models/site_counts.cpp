#include "ui/models/site_counts.h"

#include <algorithm>

namespace enqlab {

std::vector<LineCounts> countsByLine(const Report &report) {
    const TraceTotals &totals = report.trace.totals;
    const std::size_t counted = std::min(report.analysis.sites.size(), totals.acceptedBySite.size());
    std::vector<LineCounts> lines;
    for (std::size_t site = 0; site < counted; ++site) {
        const SourcePlace &place = report.analysis.sites[site].place;
        auto line = std::ranges::find_if(
            lines, [&](const LineCounts &known) { return known.file == place.file && known.line == place.line; });
        if (line == lines.end())
            line = lines.insert(line, {.file = place.file, .line = place.line});
        line->accepted += totals.acceptedBySite[site];
        for (const Refusals &refusals : totals.refusals)
            if (refusals.site == site)
                line->refused += refusals.count;
    }
    return lines;
}

} // namespace enqlab
