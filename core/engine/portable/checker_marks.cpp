#include "engine/portable/checker_marks.h"

#include <cinttypes>
#include <cstdio>

namespace enqlab {

void markBuffers(const RunRequest &request, const QueueState &state) {
    const std::vector<std::string> &names = request.portable->sharedArguments;
    for (std::size_t index = 0; index < names.size(); ++index)
        if (const Argument &argument = request.arguments.at(names[index]);
            argument.kind == ParameterKind::Buffer && state.address(index) != 0)
            std::fprintf(stderr, "@enqlab buffer 0x%" PRIx64 " %zu %s\n", state.address(index), argument.bytes.size(),
                         names[index].c_str());
}

void markDispatch() {
    std::fputs("@enqlab dispatch\n", stderr);
}

void markLaunches(const DispatchPlan &plan, const Dispatch &dispatch, const QueueModel &model) {
    const std::uint64_t itemsPerUnit = std::max<std::uint64_t>(dispatch.shape.groupSize, 1);
    for (std::uint32_t index = dispatch.firstSegment; index < dispatch.firstSegment + dispatch.segments; ++index) {
        const enq_segment &segment = plan.segments[index];
        const std::string piece = dispatch.shape.groupSize == 0 ? "" : ' ' + std::to_string(segment.piece);
        std::uint32_t ordinal = segment.ordinal;
        for (auto unit = segment.firstUnit; unit < plan.segments[index + 1].firstUnit; unit += segment.unitsEach)
            std::fprintf(stderr, "@enqlab launch %" PRIu32 " %" PRIu64 "%s\n", model.launchOf(ordinal++),
                         unit * itemsPerUnit, piece.c_str());
    }
}

} // namespace enqlab
