#include "queue/recorder.h"

#include <algorithm>

namespace enqlab {

Recorder::Recorder(const RunRequest &request, std::uint64_t snapshotBudget)
    : m_request(request), m_snapshotBudget(snapshotBudget) {
    // Thinning can always get down to two copies of each, and a third comes before it does.
    std::uint64_t room = snapshotBudget / 3;
    std::multimap<std::uint64_t, std::string> bySize;
    for (const auto &[name, argument] : request.arguments)
        if (argument.kind == ParameterKind::Buffer || argument.kind == ParameterKind::Image)
            bySize.emplace(argument.bytes.size(), name);
    for (const auto &[size, name] : bySize)
        if (size <= room) {
            room -= size;
            m_recording.snapshots[name];
        }
}

void Recorder::endGeneration(std::uint64_t generation, const ReadBuffer &read) {
    if (generation % m_recording.stride != 0)
        return;
    for (auto &[name, snapshots] : m_recording.snapshots) {
        if (!snapshots.empty() && snapshots.back().generation == generation)
            snapshots.pop_back();
        Bytes bytes = read(name);
        if (snapshots.empty() || snapshots.back().bytes != bytes)
            snapshots.push_back({generation, std::move(bytes)});
    }
    while (snapshotBytes() > m_snapshotBudget || generation / m_recording.stride >= Recording::mostSnapshots)
        thinOut();
}

std::uint64_t Recorder::unseenAfter(std::uint64_t generation) const {
    return (m_recording.stride - generation % m_recording.stride) % m_recording.stride;
}

std::uint64_t Recorder::snapshotBytes() const {
    std::uint64_t total = 0;
    for (const auto &[name, snapshots] : m_recording.snapshots)
        total += snapshots.empty() ? 0 : snapshots.size() * snapshots.front().bytes.size();
    return total;
}

// A change that falls between two generations that are kept shows in the later one. If that is yet to end, its entry
// stands in until then.
void Recorder::thinOut() {
    const std::uint64_t stride = m_recording.stride *= 2;
    for (auto &[name, snapshots] : m_recording.snapshots) {
        std::vector<Snapshot> kept;
        for (Snapshot &snapshot : snapshots) {
            snapshot.generation = (snapshot.generation + stride - 1) / stride * stride;
            if (!kept.empty() && kept.back().generation == snapshot.generation)
                kept.pop_back();
            kept.push_back(std::move(snapshot));
        }
        snapshots = std::move(kept);
    }
}

void Recorder::keepAddresses(const QueueState &state) {
    const std::vector<std::string> &names = m_request.portable->sharedArguments;
    for (std::size_t index = 0; index < names.size(); ++index)
        if (state.address(index) != 0)
            m_recording.addresses[names[index]] = state.address(index);
}

void Recorder::keepCaptures(const DeviceLog &log, std::size_t firstLaunch) {
    Bytes &captures = m_recording.captures;
    if (m_capturesAreFull)
        return;
    m_recording.captureEnds.resize(firstLaunch, captures.size()); // Roots capture nothing.
    for (std::uint32_t index = 0; index < log.records; ++index) {
        const Command command = log.checkedCommand(index);
        const std::uint32_t site = command.record().site;
        const auto bytes = command.captures(site < m_request.sites.size() ? m_request.sites[site].captureBytes : 0);
        m_capturesAreFull =
            captures.size() + bytes.size() > Recording::captureBudget || firstLaunch + index >= Trace::launchLimit;
        if (m_capturesAreFull)
            return;
        captures.insert(captures.end(), bytes.begin(), bytes.end());
        m_recording.captureEnds.push_back(captures.size());
    }
}

} // namespace enqlab
