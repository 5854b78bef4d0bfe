#pragma once

#include "model/report.h"

#include <string_view>

namespace enqlab {

inline constexpr std::size_t sweepRunLimit = 10'000;

/// One setting, and the values that a sweep gives it.
struct SweepAxis {
    enum class Setting : std::uint8_t { QueueSize, FanOut, GlobalSize, HostQueues, Profile, Argument };

    Setting setting = Setting::FanOut;
    std::string argument; ///< Its name, where the setting is one.
    std::vector<std::string> values;
};

/// Values and ranges with commas between. A range is `1..8`, `0..100:10` or `1..64:x2`. With no step, queue sizes
/// double. Throws InputError.
[[nodiscard]] SweepAxis sweepAxis(SweepAxis::Setting setting, std::string_view text, std::string argument = {});

/// The flag's name for its setting, or the argument's.
[[nodiscard]] std::string axisName(const SweepAxis &axis);

/// The experiment of every combination of values, with the last axis changing fastest. Throws InputError.
[[nodiscard]] std::vector<Experiment> sweepExperiments(const Experiment &experiment,
                                                       const std::vector<SweepAxis> &axes);

/// What a sweep keeps of one run.
struct SweepPoint {
    std::vector<std::string> values; ///< One for each axis.
    std::optional<Outcome> outcome;  ///< Unset where the settings were rejected.
    std::string cause;               ///< The first error's id, or the reason for the rejection.
    Origin origin = Origin::Modelled;
    bool countsKnown = false;
    std::uint64_t accepted = 0;
    std::uint64_t refused = 0;
    std::uint64_t peakSlots = 0;
    std::uint64_t generations = 0;
    std::optional<std::uint64_t> slotCount;
    double runMs = 0;
};

/// `index` is the run's place in sweepExperiments(). The report is null where it was rejected.
[[nodiscard]] SweepPoint sweepPoint(const std::vector<SweepAxis> &axes, std::size_t index, const Report *report,
                                    const std::string &rejection);

[[nodiscard]] std::string sweepCsvHeading(const std::vector<SweepAxis> &axes);
[[nodiscard]] std::string sweepCsvRow(const SweepPoint &point);

} // namespace enqlab
