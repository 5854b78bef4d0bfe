#include "formats/buffer_values.h"
#include "formats/experiment_file.h"
#include "formats/names.h"
#include "formats/text.h"
#include "formats/toml_text.h"

#include <cmath>

// Written by hand because toml++ sorts keys, which would bury the settings among the source and the prose.
namespace enqlab {
namespace {

std::string tomlValue(const std::string &text) {
    return tomlString(text);
}

std::string tomlValue(bool flag) {
    return flag ? "true" : "false";
}

template <std::integral Integer>
std::string tomlValue(Integer number) {
    return std::to_string(number);
}

std::string tomlValue(double number) {
    if (std::abs(number) < 0x1p63 && number == std::floor(number))
        return std::to_string(static_cast<std::int64_t>(number));
    const std::string text = numberText(number);
    return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
}

template <typename Enum>
    requires std::is_enum_v<Enum>
std::string tomlValue(Enum value) {
    return tomlString(nameOf(value));
}

template <typename Item>
std::string tomlValue(const std::vector<Item> &list) {
    std::vector<std::string> items;
    items.reserve(list.size());
    for (const auto &item : list)
        items.push_back(tomlValue(item));
    return '[' + joinedWith(items) + ']';
}

template <typename Value>
std::string tomlValue(const std::optional<Value> &value) {
    return value ? tomlValue(*value) : "";
}

template <typename Value>
std::string tomlLine(std::string_view key, const Value &value) {
    return tomlKey(key) + " = " + tomlValue(value) + '\n';
}

template <typename Value>
std::string changedLine(std::string_view key, const Value &value, const Value &usual = {}) {
    return value == usual ? "" : tomlLine(key, value);
}

template <typename Item>
std::string filledLine(std::string_view key, const std::vector<Item> &list) {
    return list.empty() ? "" : tomlLine(key, list);
}

std::string tomlSection(const std::string &heading, const std::string &lines) {
    return lines.empty() && !heading.starts_with("[[") ? "" : '\n' + heading + '\n' + lines;
}

std::string launchLines(const HostLaunch &launch) {
    return changedLine("kernel", launch.kernel) + filledLine("global", launch.range.global) +
           filledLine("local", launch.range.local) + filledLine("offset", launch.range.offset);
}

std::string topLines(const Experiment &experiment) {
    const Experiment usual;
    return changedLine("build-options", experiment.buildOptions) + changedLine("device", experiment.device) +
           changedLine("engine", experiment.engine, usual.engine) +
           changedLine("native-counters", experiment.nativeCounters, usual.nativeCounters) +
           changedLine("profile", experiment.profile, usual.profile) +
           changedLine("replay-build-failure", experiment.replayBuildFailure) +
           changedLine("check-memory", experiment.checkMemory) +
           changedLine("timeout", experiment.timeoutSeconds, usual.timeoutSeconds) +
           changedLine("repeat", experiment.repeat) + changedLine("shuffle", experiment.shuffleSeed);
}

std::string queueLines(const QueueSettings &queue) {
    const QueueSettings usual;
    return changedLine("device-queue", queue.hasDeviceQueue, usual.hasDeviceQueue) +
           (queue.sizeBytes ? tomlLine("size", byteSizeText(*queue.sizeBytes)) : "") +
           changedLine("properties", namesOf(queue.deviceProperties), namesOf(usual.deviceProperties)) +
           filledLine("host-properties", namesOf(queue.hostProperties)) +
           changedLine("launch-on-device-queue", queue.launchOnDeviceQueue) +
           changedLine("device-queue-first", queue.deviceQueueFirst) +
           changedLine("contexts", queue.contexts, usual.contexts) +
           changedLine("host-queues", queue.hostQueues, usual.hostQueues);
}

std::string settingSections(const Experiment &experiment) {
    std::string text = tomlSection("[launch]", launchLines(experiment.root));
    for (const auto &launch : experiment.before)
        text += tomlSection("[[before]]", launchLines(launch));
    std::string arguments;
    for (const auto &[name, value] : experiment.arguments)
        arguments += changedLine(name, value);
    text += tomlSection("[arguments]", arguments);
    const auto &[target, name, value, maximum] = experiment.fanOut;
    text +=
        tomlSection("[fan-out]", changedLine("target", target) + changedLine("name", name) +
                                     changedLine("value", value) + changedLine("maximum", maximum, FanOut().maximum));
    text += tomlSection("[queue]", queueLines(experiment.queue));
    if (const auto &relaunch = experiment.relaunch)
        text += tomlSection("[relaunch]", tomlLine("buffer", relaunch->buffer) + changedLine("cell", relaunch->cell));
    for (const auto &check : experiment.checks)
        text += tomlSection("[[check]]", launchLines(check.launch.value_or(HostLaunch())) +
                                             tomlLine("buffer", check.buffer) + filledLine("expected", check.expected) +
                                             changedLine("meaning", check.meaning));
    return text;
}

std::string sourceLines(const SourceFile &file) {
    return tomlLine("name", file.name) + tomlLine("text", file.text);
}

} // namespace

std::string experimentToToml(const ExperimentFile &file) {
    const Experiment &experiment = file.experiment;
    std::string text = tomlLine("format", experimentFormat) + changedLine("title", experiment.title) +
                       changedLine("description", experiment.description) + changedLine("order", file.order) +
                       changedLine("outcome", file.outcome) + topLines(experiment) + changedLine("page", file.page) +
                       settingSections(experiment) + tomlSection("[source]", sourceLines(experiment.source));
    for (const auto &header : experiment.headers)
        text += tomlSection("[[header]]", sourceLines(header));
    if (file.lesson)
        text += tomlSection("[lesson]", file.lesson->definition);
    for (const auto &variation : file.variations)
        text +=
            tomlSection("[[variation]]", tomlLine("name", variation.name) + changedLine("title", variation.title) +
                                             changedLine("text", variation.text) + changedLine("fix", variation.isFix) +
                                             changedLine("outcome", variation.outcome) + variation.changes);
    return text;
}

std::string experimentToToml(const Experiment &experiment) {
    return experimentToToml(ExperimentFile{.experiment = experiment});
}

} // namespace enqlab
