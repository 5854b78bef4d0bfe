#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace enqlab {

class TomlTable;

/// A figure of a run that a goal can bound.
enum class Measure : std::uint8_t { Accepted, PeakSlots, Generations, QueueBytes, RootLaunches, EarlyLaunches };

/// A part of an experiment that a lesson can leave to the student.
enum class LessonPart : std::uint8_t { Source, BuildOptions, Launch, Arguments, FanOut, Queue, Relaunch, Profile };

/// Something that the student's run must show, beside the outcome "ok".
struct LessonGoal {
    std::string text;
    std::optional<Measure> measure;
    std::optional<std::int64_t> atLeast;
    std::optional<std::int64_t> atMost;
    std::string withoutFinding; ///< An id.

    bool operator==(const LessonGoal &) const = default;
};

/// The `[lesson]` table of an experiment; docs/teaching.md has the format. Its solution is the file's fix.
struct Lesson {
    std::string question; ///< To answer before the first run. This and the other texts are Markdown.
    std::vector<std::string> choices;
    std::size_t answer = 0; ///< In `choices`.
    std::string explanation;
    std::string task;
    std::string hint;
    std::vector<LessonPart> mayChange{LessonPart::Source};
    std::vector<LessonGoal> goals;
    std::string definition; ///< The table as TOML, for saving.

    bool operator==(const Lesson &) const = default;
};

/// Throws InputError.
void readLesson(TomlTable &table, std::optional<Lesson> &target);

[[nodiscard]] std::string nameOf(Measure measure);
[[nodiscard]] std::string nameOf(LessonPart part);

} // namespace enqlab
