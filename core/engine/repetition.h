#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <optional>
#include <vector>

namespace enqlab {

class Stopwatch {
public:
    [[nodiscard]] std::chrono::nanoseconds elapsed() const { return std::chrono::steady_clock::now() - m_start; }
    [[nodiscard]] double milliseconds() const { return std::chrono::duration<double, std::milli>(elapsed()).count(); }

private:
    std::chrono::steady_clock::time_point m_start = std::chrono::steady_clock::now();
};

/// One run's time, or with `repeat` above 0 the median of that many after a warm-up. `runOnce(isTimed)` gives its
/// milliseconds, and `goesOn()` whether the run ended well enough to be repeated.
template <typename RunOnce, typename GoesOn>
[[nodiscard]] double medianRunMs(std::uint32_t repeat, const RunOnce &runOnce, const GoesOn &goesOn) {
    const double first = runOnce(false);
    std::vector<double> times;
    while (times.size() < repeat && goesOn())
        times.push_back(runOnce(true));
    if (times.empty())
        return first;
    std::ranges::sort(times);
    return (times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2;
}

} // namespace enqlab
