#include "model/protocol.h"

#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>

#include <cstring>
#include <sstream>
#include <utility>

// The structured binding stops the build when a member is added to a type but not here.
#define ENQLAB_FIELDS(Type, ...)                                                                                       \
    template <typename Archive>                                                                                        \
    void serialize(Archive &archive, Type &whole) {                                                                    \
        auto &[__VA_ARGS__] = whole;                                                                                   \
        archive(__VA_ARGS__);                                                                                          \
    }

namespace enqlab {

/// A trace's lists hold millions of plain structs, and both ends are one build, so they travel as bytes.
template <typename Archive, typename Plain>
void serializeBulk(Archive &archive, std::vector<Plain> &list) {
    static_assert(std::is_trivially_copyable_v<Plain>);
    std::uint64_t count = list.size();
    archive(count);
    list.resize(count);
    archive(cereal::binary_data(list.data(), count * sizeof(Plain)));
}

template <typename Archive>
void serialize(Archive &archive, Trace &trace) {
    auto &[launches, ranges, waits, generations, output, totals] = trace;
    serializeBulk(archive, launches);
    serializeBulk(archive, ranges);
    serializeBulk(archive, waits);
    serializeBulk(archive, generations);
    archive(output, totals);
}

template <typename Archive, typename Empty>
    requires std::is_same_v<Empty, ListDevices> || std::is_same_v<Empty, RunStarted>
void serialize(Archive & /*archive*/, Empty & /*message*/) {}

ENQLAB_FIELDS(SourcePlace, file, line, column, length)
ENQLAB_FIELDS(FailedCall, call, code)
ENQLAB_FIELDS(Finding, id, severity, origin, place, title, evidence, fix, failedCall)
ENQLAB_FIELDS(SourceFile, name, text)
ENQLAB_FIELDS(QueueProperties, onDevice, onDeviceDefault, outOfOrder, profiling)
ENQLAB_FIELDS(QueueSettings, hasDeviceQueue, deviceProperties, sizeBytes, hostProperties, launchOnDeviceQueue,
              deviceQueueFirst, contexts, hostQueues)
ENQLAB_FIELDS(HostRange, global, local, offset)
ENQLAB_FIELDS(Relaunch, buffer, cell)
ENQLAB_FIELDS(DeviceTraits, extensions, version, addressBits, images)
ENQLAB_FIELDS(Device, index, platform, name, version, driverVersion, kind, traits, maxGroupSize, localMemoryBytes,
              maxBufferBytes, reportsDeviceEnqueue, preferredQueueBytes, maxQueueBytes)
ENQLAB_FIELDS(ValueType, kind, scalar, count, size, members, memberName, memberOffset)
ENQLAB_FIELDS(Parameter, name, spelling, kind, type, readOnly, imageShape)
ENQLAB_FIELDS(KernelSignature, name, place, parameters, requiredGroup, dimensions, startedByAnother, reachesEnqueue,
              usesDefaultQueue)
ENQLAB_FIELDS(BuildOptions, defines, includeDirectories, standard, debug, uniformGroups, others)
ENQLAB_FIELDS(LowerRequest, source, headers, directory, options, macroOverrides, device, rootKernel, otherKernels,
              engine, nativeCounters)
ENQLAB_FIELDS(Capture, type, isPointer)
ENQLAB_FIELDS(CallSite, place, isMarker, caller, label, captureBytes, captures)
ENQLAB_FIELDS(LocalMemoryUse, place, name, isCollective)
ENQLAB_FIELDS(Analysis, findings, log, kernels, rootKernel, sites, localMemoryInBlocks, integerMacros, unusedOverrides,
              includedFiles)
ENQLAB_FIELDS(EntryKernel, name, usesGroup, hasConditionalBarrier, usesScratch, localVariables)
ENQLAB_FIELDS(EnqueuedBlock, entry, localParameters, enqueues)
ENQLAB_FIELDS(PortableProgram, source, hostEntries, sharedArguments, blocks, blockOfSite, recordBytes, variableBytes,
              usesEvents, prints)
ENQLAB_FIELDS(NativeProgram, source, hasCounters, hasVariables, standard)
ENQLAB_FIELDS(LowerResult, analysis, portable, native)
ENQLAB_FIELDS(QueueRules, slotRelease, events, maxChildGroup, preferredGroupMultiple, maxWaitList, maxCaptureBytes,
              maxChildLocalBytes, detailedCodes)
ENQLAB_FIELDS(Generation, accepted, refused, running, ready, waiting, held)
ENQLAB_FIELDS(Refusals, site, reason, code, count, firstGeneration, firstParent, asked, limit)
ENQLAB_FIELDS(TraceTotals, accepted, refused, generations, peakSlots, dispatches, rootLaunches, acceptedBySite,
              refusals, firstFull, stalledSites, stalledLaunches, failedLaunches, firstFailedSite, failedStatus,
              leakedEvents, outputCut)
ENQLAB_FIELDS(TraceMark, launches, ranges, waits, generations, output)
ENQLAB_FIELDS(TraceUpdate, from, tail)
ENQLAB_FIELDS(ImageLayout, shape, channel, extent)
ENQLAB_FIELDS(SamplerSettings, normalisedCoordinates, addressing, linear)
ENQLAB_FIELDS(Argument, kind, bytes, count, elementSize, queue, image, sampler)
ENQLAB_FIELDS(DeviceQueue, bytes, slotCount, isDefault)
ENQLAB_FIELDS(BoundLaunch, kernel, range)
ENQLAB_FIELDS(RunRequest, device, portable, native, options, sites, before, root, after, arguments, relaunch, queue,
              deviceQueues, rules, repeat, shuffleSeed, record, merge, drain, exactSizes)
ENQLAB_FIELDS(HostCall, name, arguments, code, origin, context)
ENQLAB_FIELDS(Snapshot, generation, bytes)
ENQLAB_FIELDS(Recording, stride, snapshots, captures, captureEnds, addresses)
ENQLAB_FIELDS(RunResult, ending, hostError, hostCalls, hostQueuesCreated, queueBytes, buildLog, findings, buffers,
              recording, buildMs, runMs)
ENQLAB_FIELDS(DeviceList, devices, error)
ENQLAB_FIELDS(HelperFailure, reason, outOfMemory)

namespace {

struct FrameHeader {
    static constexpr std::uint64_t expectedMark = 0x62616c716e65; // "enqlab"

    std::uint64_t mark = expectedMark;
    std::uint64_t size = 0;
    std::uint64_t checksum = 0; ///< A wild kernel can damage its runner, and a damaged length would take all memory.
};

std::uint64_t checksumOf(std::string_view frame, std::uint64_t size) {
    return std::hash<std::string_view>()(frame.substr(sizeof(FrameHeader), size));
}

} // namespace

std::string encodeFrame(const Message &message) {
    std::ostringstream stream;
    stream << std::string(sizeof(FrameHeader), '\0');
    cereal::BinaryOutputArchive{stream}(message);
    std::string frame = std::move(stream).str();
    const FrameHeader header{.size = frame.size() - sizeof(FrameHeader), .checksum = checksumOf(frame, frame.size())};
    std::memcpy(frame.data(), &header, sizeof header);
    return frame;
}

void FrameReader::append(std::string_view bytes) {
    m_pending += bytes;
}

std::optional<Message> FrameReader::next() {
    FrameHeader header;
    if (m_pending.size() < sizeof header)
        return std::nullopt;
    std::memcpy(static_cast<void *>(&header), m_pending.data(), sizeof header);
    if (header.mark != FrameHeader::expectedMark)
        throw std::runtime_error("a helper's reply is damaged");
    if (m_pending.size() - sizeof header < header.size)
        return std::nullopt;
    if (header.checksum != checksumOf(m_pending, header.size))
        throw std::runtime_error("a helper's reply is damaged");

    std::string rest = m_pending.substr(sizeof header + header.size);
    m_pending.resize(sizeof header + header.size);
    std::istringstream stream(std::exchange(m_pending, std::move(rest)));
    stream.ignore(sizeof header);
    try {
        Message message;
        cereal::BinaryInputArchive{stream}(message);
        return message;
    } catch (const std::exception &error) {
        throw std::runtime_error(std::string("a helper's reply is damaged: ") + error.what());
    }
}

} // namespace enqlab
