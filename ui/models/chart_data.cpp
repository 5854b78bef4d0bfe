#include "ui/models/chart_data.h"

#include "reports/time_shares.h"

#include <QObject>

#include <algorithm>
#include <cmath>
#include <span>

namespace enqlab {
namespace {

/// The last entry stands for all the `generations` that have none of their own.
template <typename Entry, typename Summarise>
std::vector<ChartColumn> reduceToColumns(std::span<const Entry> all, std::uint64_t generations, Summarise summarise) {
    const std::size_t width = (all.size() + chartColumnLimit - 1) / chartColumnLimit;
    std::vector<ChartColumn> columns;
    for (std::size_t start = 0; start < all.size(); start += width) {
        const auto group = all.subspan(start, std::min(width, all.size() - start));
        columns.push_back({.first = start + 1, .last = start + group.size(), .values = summarise(group)});
    }
    if (!columns.empty())
        columns.back().last = std::max(columns.back().last, generations);
    return columns;
}

template <typename Summarise>
std::vector<ChartColumn> reduceGenerations(const Trace &trace, Summarise summarise) {
    const bool isFolded = trace.generations.size() == Trace::generationLimit;
    return reduceToColumns(std::span(trace.generations), isFolded ? trace.totals.generations : 0, summarise);
}

} // namespace

std::vector<ChartColumn> successColumns(const Trace &trace) {
    return reduceGenerations(trace, [](std::span<const Generation> group) {
        const auto asked = [](const Generation &generation) { return generation.accepted + generation.refused; };
        const std::uint64_t refused = std::ranges::max(group, {}, &Generation::refused).refused;
        return std::vector<std::uint64_t>{asked(std::ranges::max(group, {}, asked)) - refused, refused};
    });
}

std::vector<ChartColumn> occupancyColumns(const Trace &trace) {
    return reduceGenerations(trace, [](std::span<const Generation> group) {
        const Generation fullest = std::ranges::max(group, {}, &Generation::slotsInUse);
        return std::vector<std::uint64_t>{fullest.running, fullest.ready, fullest.waiting, fullest.held};
    });
}

std::vector<ChartColumn> eventColumns(const Trace &trace) {
    return reduceGenerations(trace, [](std::span<const Generation> group) {
        return std::vector{std::ranges::max(group, {}, &Generation::events).events};
    });
}

std::vector<ChartColumn> timeColumns(const Report &report) {
    std::vector<ChartColumn> columns = reduceToColumns(
        std::span(report.timing->generations), report.trace.totals.generations, [](std::span<const TimeSpent> group) {
            const auto nanoseconds = [](double ms) { return static_cast<std::uint64_t>(std::llround(ms * 1e6)); };
            const TimeSpent sum = sumOf(group);
            return std::vector{nanoseconds(sum.kernelMs), nanoseconds(sum.queueMs)};
        });
    for (ChartColumn &column : columns)
        for (std::uint64_t &value : column.values)
            value /= column.last - column.first + 1;
    return columns;
}

std::vector<ChartColumn> hostQueueColumns(const QueueSettings &asked, std::uint32_t created) {
    std::vector<ChartColumn> columns;
    for (std::uint64_t context = 0; context < asked.contexts; ++context) {
        const std::uint32_t here = std::min(created, asked.hostQueues);
        created -= here;
        columns.push_back({.first = context, .last = context, .values = {here, asked.hostQueues - here}});
    }
    return columns;
}

std::uint64_t tickStep(std::uint64_t span, std::uint64_t ticks) {
    const std::uint64_t least = (span / ticks) + (span % ticks == 0 ? 0 : 1);
    for (std::uint64_t power = 1;; power *= 10)
        for (const std::uint64_t factor : {1, 2, 5})
            if (power * factor >= least)
                return power * factor;
}

double roundStep(double least) {
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5})
        if (power * factor >= least)
            return power * factor;
    return power * 10;
}

std::uint64_t axisTop(std::uint64_t peak, std::optional<std::uint64_t> limit, std::uint64_t present) {
    constexpr std::uint64_t flattest = 3; // Columns below a third of the height are hard to compare.
    // Only a damaged recording holds a larger count, and the sums below would overflow.
    peak = std::min(peak, std::uint64_t{1} << 60);
    std::uint64_t needed = std::max<std::uint64_t>(peak, 1);
    // Under a limit that is out of view, columns that touched the top would look like a full queue.
    if (limit)
        needed = *limit <= peak * flattest ? std::max(needed, *limit) : peak + (peak / 4) + 1;
    if (needed <= present && present <= peak * flattest)
        return present;
    const std::uint64_t step = tickStep(needed, 8);
    return (needed + step - 1) / step * step;
}

QString shareText(std::uint64_t part, std::uint64_t whole) {
    const double percent = 100 * static_cast<double>(part) / static_cast<double>(std::max<std::uint64_t>(whole, 1));
    if (part > 0 && percent < 0.1)
        return QObject::tr("under 0.1%");
    const int decimals = part > 0 && percent < 1 ? 1 : 0;
    return QString::number(part < whole ? std::min(percent, 99.0) : percent, 'f', decimals) + u'%';
}

} // namespace enqlab
