#include "model/trace.h"

namespace enqlab {
namespace {

template <typename List>
List tailOf(const List &list, std::uint64_t from) {
    return List(list.begin() + static_cast<std::ptrdiff_t>(from), list.end());
}

template <typename List>
void replaceTail(List &list, std::uint64_t from, const List &tail) {
    list.resize(from);
    list.insert(list.end(), tail.begin(), tail.end());
}

} // namespace

NdRange rangeOf(const Trace &trace, const Launch &launch) {
    if (launch.range != noIndex)
        return trace.ranges.at(launch.range);
    return {.global = {launch.items, 1, 1}, .local = {launch.group, 1, 1}};
}

TraceMark endOf(const Trace &trace) {
    return {trace.launches.size(), trace.ranges.size(), trace.waits.size(), trace.generations.size(),
            trace.output.size()};
}

TraceUpdate updateSince(const Trace &trace, const TraceMark &from) {
    return {from,
            {tailOf(trace.launches, from.launches), tailOf(trace.ranges, from.ranges), tailOf(trace.waits, from.waits),
             tailOf(trace.generations, from.generations), tailOf(trace.output, from.output), trace.totals}};
}

bool applyUpdate(Trace &trace, const TraceUpdate &update) {
    const auto &[from, tail] = update;
    const TraceMark end = endOf(trace);
    if (from.launches > end.launches || from.ranges > end.ranges || from.waits > end.waits ||
        from.generations > end.generations || from.output > end.output)
        return false;
    replaceTail(trace.launches, from.launches, tail.launches);
    replaceTail(trace.ranges, from.ranges, tail.ranges);
    replaceTail(trace.waits, from.waits, tail.waits);
    replaceTail(trace.generations, from.generations, tail.generations);
    replaceTail(trace.output, from.output, tail.output);
    trace.totals = tail.totals;
    return true;
}

} // namespace enqlab
