#include "inspection/inspector.h"

#include "inspection/bounds_findings.h"
#include "queue/group_pieces.h"
#include "text/wording.h"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace enqlab::inspection {
namespace {

/// The first that starts on the line, from the column on.
std::uint32_t statementAt(const RunRequest &request, const SourcePlace &sought) {
    const std::vector<SourcePlace> &statements = request.portable->watch->statements;
    const std::string &file = sought.file.empty() ? request.root.kernel.place.file : sought.file;
    std::uint32_t first = noIndex;
    for (std::uint32_t index = 0; index < statements.size(); ++index) {
        const SourcePlace &place = statements[index];
        if (place.line == sought.line && place.file == file && place.column >= sought.column &&
            (first == noIndex || place.column < statements[first].column))
            first = index;
    }
    return first;
}

std::vector<LineCount> lineCountsOf(const WatchPlan &plan, std::span<const std::uint64_t> counts) {
    std::map<std::pair<std::string, std::uint32_t>, std::uint64_t> most;
    for (std::size_t index = 0; index < counts.size(); ++index) {
        std::uint64_t &count = most[{plan.statements[index].file, plan.statements[index].line}];
        count = std::max(count, counts[index]);
    }
    std::vector<LineCount> lines;
    lines.reserve(most.size());
    for (const auto &[place, count] : most)
        lines.push_back({place.first, place.second, count});
    return lines;
}

std::uint32_t eventIndexOf(std::uint64_t handle) {
    return handle & 0xffff;
}

} // namespace

Inspector::Inspector(const RunRequest &request, bool allAreSingular)
    : m_request(request), m_plan(*request.portable->watch), m_allAreSingular(allAreSingular), m_regions(request),
      m_names(request, m_order), m_words{m_plan, m_regions, m_order, m_names}, m_races(m_words, m_order),
      m_history(request, m_regions), m_steps(m_plan, m_regions), m_written(m_regions),
      m_isFaultReported(m_plan.accesses.size()) {
    if (request.query.search && request.query.search->condition.empty())
        m_soughtStatement = statementAt(request, request.query.search->place);
}

void Inspector::setAddresses(const std::map<std::string, std::uint64_t> &addresses) {
    std::map<std::uint32_t, std::uint64_t> byRegion;
    for (const auto &[name, address] : addresses)
        if (const std::uint32_t region = m_regions.regionOfBuffer(name))
            byRegion[region] = address;
    m_steps.setAddresses(std::move(byRegion));
}

void Inspector::startTree(std::uint32_t firstLaunch) {
    m_firstLaunch = firstLaunch;
    m_generation = 0;
    m_findsRaces = true;
    m_order.restart();
    // A user event that was kept in memory can still be set and waited for. The others are complete.
    std::erase_if(m_events, [](const auto &each) { return !each.second.awaited.isUserEvent; });
    for (auto &[index, slot] : m_events)
        slot.awaited.index = m_order.addUserEvent();
    m_races.startTree();
    m_names.startTree(m_nextTree.first, m_nextTree.second, firstLaunch);
    m_isWithinAsked.assign(1, m_names.isTraced() && m_request.query.writesOf == firstLaunch);
    if (m_names.isTraced() && firstLaunch != noIndex) {
        m_inspection.enqueuers.resize(firstLaunch + 1);
        m_inspection.refused.resize(firstLaunch + 1);
        addToHash(firstLaunch);
    }
}

void Inspector::startGeneration(const QueueModel &model, enq_watch &watch) {
    const bool isRoot = model.ready().empty();
    if (isRoot)
        startTree(model.launchOf(0));
    ++m_generation;
    m_tracedGenerations += m_names.isTraced();
    m_launchOfOrdinal.assign(1, isRoot && m_firstLaunch != noIndex ? 0 : noIndex);
    const std::optional<WorkItemName> &stepped = m_request.query.steps;
    const std::uint32_t steppedLaunch = stepped ? m_names.launchNumbered(stepped->launch) : noIndex;
    for (const ReadyRun &run : model.ready()) {
        m_launchOfOrdinal.resize(std::max<std::size_t>(m_launchOfOrdinal.size(), run.ordinal + run.count), noIndex);
        for (std::uint32_t ordinal = run.ordinal; ordinal < run.ordinal + run.count; ++ordinal)
            if (const std::uint32_t number = model.launchOf(ordinal); number != noIndex)
                m_order.start(m_launchOfOrdinal[ordinal] = number - m_firstLaunch, m_generation);
    }
    const auto found = std::ranges::find(m_launchOfOrdinal, steppedLaunch);
    m_stepOrdinal = steppedLaunch == noIndex || found == m_launchOfOrdinal.end()
                        ? noIndex
                        : static_cast<std::uint32_t>(found - m_launchOfOrdinal.begin());

    watch.historyFirst = m_history.first();
    watch.historyEnd = m_history.end() == m_history.first() ? 0 : m_history.end();
    watch.stepOrdinal = m_stepOrdinal;
    watch.stepItem = stepped ? stepped->item : 0;
    watch.stepLimit = Inspection::stepLimit;
    watch.isSearching = m_request.query.search && m_names.isTraced() && !m_inspection.found;
    watch.soughtStatement = m_soughtStatement;
    watch.allAreSingular = m_allAreSingular;
}

void Inspector::take(std::span<const enq_note> notes) {
    for (const enq_note &note : notes) {
        const std::uint32_t launch = launchOf(note.ordinal);
        if (note.kind > ENQ_NOTE_ATOMIC_WRITE) {
            takeOther(note, launch);
        } else if (launch != noIndex) {
            if (m_findsRaces)
                m_races.access(note, launch);
            if (m_request.query.writesOf)
                noteWrite(note, launch);
        }
    }
}

void Inspector::noteWrite(const enq_note &note, std::uint32_t launch) {
    if (isWrite(static_cast<AccessKind>(note.kind)) && m_isWithinAsked[launch])
        m_written.mark(ENQ_REGION_OF(note.spot), ENQ_OFFSET_OF(note.spot), note.bytes);
}

void Inspector::takeOther(const enq_note &note, std::uint32_t launch) {
    const std::uint32_t number = m_names.numberOf(launch);
    if (note.kind == ENQ_NOTE_HISTORY || note.kind == ENQ_NOTE_ATOMIC_HISTORY) {
        m_history.take(note, number);
        return;
    }
    if (launch == noIndex)
        return;
    switch (note.kind) {
    case ENQ_NOTE_SYNCHRONISES: m_races.synchronise(note, launch); break;
    case ENQ_NOTE_GROUP_END: m_races.endGroup(note, launch); break;
    case ENQ_NOTE_ENQUEUE: {
        const bool isStepped =
            note.ordinal == m_stepOrdinal && note.item == m_request.query.steps.value_or(WorkItemName{}).item;
        m_enqueues.push_back({note.value, momentOf(note, launch), isStepped ? m_steps.current() : noIndex});
        break;
    }
    case ENQ_NOTE_REFUSAL:
        if (number != noIndex)
            ++m_inspection.refused[number];
        break;
    case ENQ_NOTE_USER_EVENT: m_events[eventIndexOf(note.value)] = {{m_order.addUserEvent(), true}, note.value}; break;
    case ENQ_NOTE_SIGNAL:
        if (const auto slot = m_events.find(eventIndexOf(note.value));
            slot != m_events.end() && slot->second.awaited.isUserEvent && slot->second.handle == note.value)
            m_order.signal(slot->second.awaited.index, momentOf(note, launch));
        break;
    case ENQ_NOTE_FOUND:
        if (std::optional<WorkItemName> &found = m_inspection.found;
            !found || std::pair(number, std::uint64_t{note.item}) < std::pair(found->launch, found->item)) {
            found = {number, note.item};
            m_inspection.foundStep = note.value;
        }
        break;
    default: m_steps.take(note);
    }
}

void Inspector::takeFaults(std::span<const enq_fault> faults) {
    for (std::size_t access = 0; access < faults.size(); ++access) {
        if (!faults[access].isSet || m_isFaultReported[access])
            continue;
        m_isFaultReported[access] = true;
        Finding finding =
            boundsFinding(faults[access], m_plan.accesses[access], launchOf(faults[access].ordinal), m_words);
        // A macro or a line may make one bad access several times.
        const auto repeats = [&](const Finding &other) {
            return other.title == finding.title && other.place.line == finding.place.line &&
                   other.place.file == finding.place.file;
        };
        if (std::ranges::none_of(m_findings, repeats))
            m_findings.push_back(std::move(finding));
    }
}

void Inspector::stopFindingRaces(const std::string &limit, const std::string &fix) {
    m_findsRaces = false;
    if (std::ranges::none_of(m_findings, [&](const Finding &each) { return each.evidence.starts_with(limit); }))
        m_findings.push_back(incompleteFinding(limit + " Races were not looked for from generation " +
                                                   grouped(m_generation) + " of " +
                                                   m_names.fullName(m_firstLaunch == noIndex ? noIndex : 0) +
                                                   " on, and what is shown of single launches may be incomplete. All "
                                                   "bounds were checked, and the counts of lines are right.",
                                               fix));
}

void Inspector::loseNotes(std::uint64_t limit) {
    stopFindingRaces("On this device, Inspect can follow at most " + grouped(limit) + " accesses in one generation.",
                     "Inspect the program with smaller sizes, or on a CPU device, which has no such limit.");
    m_history.cut();
    if (m_stepOrdinal != noIndex)
        m_steps.cut();
}

// By record. One whose note is missing gets only its parent.
std::vector<Inspector::Enqueue> Inspector::enqueuesOf(const DeviceLog &log) {
    if (!std::ranges::is_sorted(m_enqueues, {}, &Enqueue::captures))
        std::ranges::sort(m_enqueues, {}, &Enqueue::captures);
    std::vector<Enqueue> enqueues(log.records);
    for (std::uint32_t index = 0; index < log.records; ++index) {
        const Command command = log.checkedCommand(index);
        if (command.record().site >= m_request.sites.size())
            throw DamagedQueue("a launch comes from no call site");
        const std::uint8_t *captures = command.captures(m_request.sites[command.record().site].captureBytes).data();
        const std::uint64_t place =
            (captures - reinterpret_cast<const std::uint8_t *>(log.words.data())) / sizeof(Word);
        const auto noted = index < m_enqueues.size() && m_enqueues[index].captures == place
                               ? m_enqueues.begin() + index
                               : std::ranges::lower_bound(m_enqueues, place, {}, &Enqueue::captures);
        enqueues[index] = noted != m_enqueues.end() && noted->captures == place
                              ? *noted
                              : Enqueue{.moment = {.launch = launchOf(command.record().parent)}};
    }
    m_enqueues.clear();
    return enqueues;
}

std::vector<std::uint32_t> Inspector::endGeneration(const DeviceLog &log) {
    m_races.endGeneration();
    m_history.endGeneration(m_names.isTraced() ? m_tracedGenerations : 0);
    const std::vector<Enqueue> enqueues = enqueuesOf(log);
    std::vector<std::uint32_t> order(log.records);
    std::iota(order.begin(), order.end(), 0);
    const auto pathOf = [&](std::uint32_t index) {
        const Moment &moment = enqueues[index].moment;
        return std::tuple(moment.launch, moment.item, moment.tick, index);
    };
    if (!std::ranges::is_sorted(order, {}, pathOf))
        std::ranges::sort(order, {}, pathOf);

    const std::size_t used = std::min<std::size_t>(std::size_t{m_firstLaunch} + m_order.size(), Trace::launchLimit);
    const std::span listed = std::span(order).first(std::min(order.size(), Trace::launchLimit - used));
    if (listed.size() < order.size() || m_firstLaunch == noIndex)
        stopFindingRaces("Inspect can follow at most " + grouped(Trace::launchLimit) + " launches.",
                         "Inspect the program with a smaller tree.");
    // A waiter holds its event, so the last command to take an index is the one that is waited for.
    for (std::size_t place = 0; place < listed.size(); ++place)
        if (const std::uint32_t event = log.checkedCommand(listed[place]).event(); event != noIndex)
            m_events[event] = {{static_cast<std::uint32_t>(m_order.size() + place)}};
    std::uint32_t earlier = 0;
    const Moment *before = nullptr;
    for (const std::uint32_t index : listed) {
        const Moment &moment = enqueues[index].moment;
        earlier = before && before->launch == moment.launch && before->item == moment.item ? earlier + 1 : 0;
        before = &moment;
        enlist(log.checkedCommand(index), enqueues[index], earlier);
    }
    if (m_order.eventsRoam() && !m_allAreSingular && m_findsRaces)
        throw EventsRoam();
    return order;
}

void Inspector::enlist(const Command &command, const Enqueue &enqueue, std::uint32_t earlier) {
    const enq_record &record = command.record();
    if (enqueue.moment.launch == noIndex)
        throw DamagedQueue("a launch has no parent");
    std::vector<Awaited> waits;
    for (const Word index : command.waitList())
        if (const auto slot = m_events.find(static_cast<std::uint32_t>(index)); slot != m_events.end())
            waits.push_back(slot->second.awaited);
    const std::uint32_t launch =
        m_order.add({enqueue.moment, record.site, record.flags <= 2 ? static_cast<Start>(record.flags) : Start::AtOnce,
                     command.event() != noIndex, record.isMarker != 0},
                    waits);
    const std::uint32_t number = m_names.numberOf(launch);
    m_isWithinAsked.push_back(m_isWithinAsked[enqueue.moment.launch] ||
                              (number != noIndex && m_request.query.writesOf == number));
    if (number == noIndex)
        return;
    m_inspection.enqueuers.push_back({enqueue.moment.item, earlier});
    m_inspection.refused.push_back(0);
    if (enqueue.step != noIndex)
        m_steps.addChild(enqueue.step, number);

    addToHash(std::uint64_t{enqueue.moment.launch} << 32 | enqueue.moment.item);
    addToHash(std::uint64_t{record.site} << 48 ^ volumeOf(command.range().global));
    // Addresses differ between runs, and so may padding.
    const CallSite &site = m_request.sites[record.site];
    for (const Capture &capture : site.captures) {
        if (capture.isPointer || capture.type.kind != ValueType::Kind::Scalar ||
            capture.type.size > sizeof(std::uint32_t))
            continue;
        std::uint32_t value = 0;
        std::memcpy(&value, command.captures(site.captureBytes).data() + capture.type.memberOffset, capture.type.size);
        addToHash(value);
    }
}

void Inspector::addToHash(std::uint64_t number) {
    std::uint64_t &hash = m_inspection.treeHash;
    hash = (hash + number + 1) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 32;
}

void Inspector::report(std::span<const std::uint64_t> counts, RunResult &result) {
    m_inspection.lineCounts = lineCountsOf(m_plan, counts);
    m_inspection.raced = m_races.racedCells().spans();
    m_inspection.written = m_written.spans();
    m_history.fill(m_inspection);
    m_steps.fill(m_inspection);
    result.inspection = std::make_shared<Inspection>(std::move(m_inspection));
    std::ranges::move(findings(), std::back_inserter(result.findings));
}

std::vector<Finding> Inspector::findings() const {
    std::vector<Finding> all = m_findings;
    std::ranges::move(m_races.findings(), std::back_inserter(all));
    for (const Finding &gap : m_plan.gaps)
        all.push_back(incompleteFinding(gap.evidence, gap.fix, gap.place));
    return all;
}

std::vector<Finding> Inspector::findingsOfUnfinishedRun(LastNotes taken) {
    m_races.breakOffGeneration();
    std::string covered = "The run ended early, so Inspect checked only the accesses that were made until then.";
    std::string fix = "Fix what kept the run from its end, and inspect it again.";
    if (taken == LastNotes::Some) {
        covered += " It had no time to look for races among the very last of them.";
    } else if (taken == LastNotes::None) {
        covered = "The run ended early. On this device, Inspect sees the accesses of a generation only when that "
                  "generation has ended, so it did not check the last one.";
        fix += " On a CPU device, the last generation is checked too.";
    }
    std::vector<Finding> all = findings();
    all.push_back(
        incompleteFinding(covered + " It cannot show line counts, a cell's history or a work-item's steps.", fix));
    return all;
}

} // namespace enqlab::inspection
