#include "ui/models/site_counts.h"

#include <algorithm>
#include <span>

namespace enqlab {
namespace {

std::vector<LineCounts> linesOf(const std::vector<CallSite> &sites, const TraceTotals &totals) {
    std::vector<LineCounts> lines;
    for (std::size_t site = 0; site < std::min(sites.size(), totals.acceptedBySite.size()); ++site) {
        const SourcePlace &place = sites[site].place;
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

} // namespace

std::vector<LineCounts> countsByLine(const Report &report) {
    return report.countsKnown ? linesOf(report.analysis.sites, report.trace.totals) : std::vector<LineCounts>();
}

std::vector<LineCounts> countsByLine(const Report &report, std::uint32_t generation) {
    const Trace &trace = report.trace;
    if (trace.launches.size() < trace.totals.accepted || generation > trace.generations.size())
        return {}; // Not every launch is on record.
    TraceTotals soFar{.acceptedBySite = std::vector<std::uint64_t>(trace.totals.acceptedBySite.size())};
    for (const Launch &launch : trace.launches)
        if (launch.site < soFar.acceptedBySite.size() && launch.enqueued <= generation)
            ++soFar.acceptedBySite[launch.site];
    for (const Generation &past : std::span(trace.generations).first(generation))
        soFar.refused += past.refused;
    std::ranges::copy_if(trace.totals.refusals, std::back_inserter(soFar.refusals),
                         [&](const Refusals &refusals) { return refusals.firstGeneration <= generation; });

    // The trace counts refusals by generation and by call site, but not by both.
    const bool exact = soFar.refused == trace.totals.refused || soFar.refusals.size() < 2;
    if (soFar.refused < trace.totals.refused)
        for (Refusals &refusals : soFar.refusals)
            refusals.count = exact ? soFar.refused : 1;
    std::vector<LineCounts> lines = linesOf(report.analysis.sites, soFar);
    for (LineCounts &line : lines)
        line.refusedAtLeast = !exact;
    return lines;
}

} // namespace enqlab
