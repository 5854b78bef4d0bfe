#include "diagnosis/rules/facts.h"
#include "diagnosis/rules/rules.h"
#include "diagnosis/text.h"
#include "diagnosis/unwrap.h"
#include "formats/text.h"
#include "queue/host_codes.h"
#include "queue/wording.h"

#include <algorithm>

namespace enqlab::rules {
namespace {

bool buildFailedAs(const Evidence &run, Origin origin) {
    return run.report.outcome == Outcome::BuildFailed && hostErrorOrigin(run) == origin;
}

/// A driver's build failed, really or in replay, where Clang had found no error.
bool driverDisagreesWithClang(const Evidence &run) {
    return run.report.outcome == Outcome::BuildFailed && !buildFailedAs(run, Origin::Modelled) &&
           !hasReportedError(run);
}

std::string firstComplaint(const std::string &log) {
    const auto lines = text::lines(log);
    const auto found =
        std::ranges::find_if(lines, [](std::string_view line) { return text::contains(lowerCased(line), "error"); });
    return found == lines.end() ? "" : " Its log says: " + shortened(trimmed(*found), 300);
}

/// What Clang let through with a warning, and a stricter compiler may not.
const Finding *portabilityWarning(const Evidence &run) {
    for (const std::string_view id :
         {"local-in-function", "non-portable-argument", "typographic-character", "local-in-called-kernel"})
        if (const Finding *warning = reportedFinding(run, id))
            return warning;
    return nullptr;
}

Finding localMemoryFinding(const Evidence &run, const LocalMemoryUse &use, bool isError) {
    Finding finding{.id = "local-in-called-kernel",
                    .severity = isError ? Severity::Error : Severity::Warning,
                    .origin = Origin::Modelled,
                    .place = use.place};
    finding.title = use.isCollective ? "A block reaches " + use.name + ", which needs local memory of its own"
                                     : "A block calls a kernel that has the local variable " + use.name;
    finding.evidence = "A kernel that a block calls is an ordinary function, and the specification does not say what "
                       "local memory means there. Under " +
                       driverText(run) + " the compiler " + (isError ? "fails with \"" : "warns: \"") +
                       run.profile.host.localMemoryMessage + "\"." + provenanceText(run, "local-memory-in-blocks");
    finding.fix = use.isCollective
                      ? "Give the block a local void * parameter, pass its size after the block, and write the "
                        "reduction or scan in that memory, with barriers."
                      : "Give the block a local void * parameter, pass its size after the block, and use that memory "
                        "in place of " +
                            use.name + ".";
    if (isError)
        finding.failedCall = run.report.hostError;
    return finding;
}

} // namespace

std::vector<Finding> localMemoryInBlocks(const Evidence &run) {
    const LocalMemoryInBlocks rule = run.profile.host.localMemoryInBlocks;
    std::vector<Finding> findings;
    if (run.report.engine == EngineKind::Native || rule == LocalMemoryInBlocks::Accepted)
        return findings;
    for (const LocalMemoryUse &use : run.report.analysis.localMemoryInBlocks) {
        findings.push_back(localMemoryFinding(run, use, rule == LocalMemoryInBlocks::Error));
        // Another failure came first, so the compiler never saw this.
        if (!buildFailedAs(run, Origin::Modelled)) {
            findings.back().severity = Severity::Warning;
            findings.back().failedCall.reset();
        }
    }
    return findings;
}

std::optional<Finding> driverWithoutBlocks(const Evidence &run) {
    const auto &sites = run.report.analysis.sites;
    if (run.report.engine == EngineKind::Native || run.profile.host.deviceEnqueue || sites.empty())
        return std::nullopt;
    const bool failedOfIt = buildFailedAs(run, Origin::Modelled);
    return Finding{.id = "needs-opencl-c-2",
                   .severity = failedOfIt ? Severity::Error : Severity::Warning,
                   .origin = Origin::Modelled,
                   .place = sites.front().place,
                   .title = "This driver's compiler has no device-side enqueue",
                   .evidence = "The source has " + counted(sites.size(), "enqueue") + ", and " + driverText(run) +
                               " knows only OpenCL C 1.2, where queue_t and ^ are syntax errors.",
                   .fix = "For such a driver, collect the work in a buffer, and have the host launch each generation.",
                   .failedCall = failedOfIt ? run.report.hostError : std::nullopt};
}

std::optional<Finding> driverBuildFailure(const Evidence &run) {
    if (!driverDisagreesWithClang(run))
        return std::nullopt;
    const FailedCall error =
        run.report.hostError.value_or(FailedCall{std::string(buildCall), host_code::buildProgramFailure});
    Finding finding{.id = "driver-compiler-fault",
                    .origin = hostErrorOrigin(run),
                    .title = "Clang accepts this source, so the driver's compiler is the suspect",
                    .evidence = returnedText(error) + ", but Clang, an independent compiler, finds no error.",
                    .fix = "Try -cl-opt-disable, or another version of the driver. Export reproducer makes a program "
                           "to send to its vendor.",
                    .failedCall = error};
    if (finding.origin == Origin::Replayed) {
        finding.evidence +=
            " Clang's verdict is real; the failure is replayed from a report, and would hit any source.";
        finding.fix = "No fix is known, other than another driver. -cl-nv-verbose is none: for one person it hid the "
                      "failure, until a trivial edit brought it back.";
        return finding;
    }
    finding.evidence += firstComplaint(run.report.buildLog);
    if (error.code == host_code::invalidBuildOptions) {
        finding.id = "invalid-build-option";
        finding.title = "This driver does not take one of the build options";
        finding.fix = "Remove the options one at a time. A vendor's own, such as -cl-nv-verbose, suit only its driver.";
    } else if (run.report.engine == EngineKind::Portable) {
        finding.title = "Clang accepts this source, but the driver could not build its lowered form";
        finding.fix = "See the build log. It may name a built-in that this device lacks; otherwise the fault is the "
                      "driver's or Enqueue Lab's, so try another device.";
    } else if (const Finding *warning = portabilityWarning(run)) {
        finding.place = warning->place;
        finding.title = "Clang accepts this source, but with a warning that a stricter compiler may treat as an error";
        finding.fix = warning->title + ". " + warning->fix;
    }
    return finding;
}

std::optional<Finding> emptyBuildLog(const Evidence &run) {
    if (!driverDisagreesWithClang(run) || !trimmed(run.report.buildLog).empty())
        return std::nullopt;
    return Finding{
        .id = "empty-build-log",
        .severity = Severity::Note,
        .origin = hostErrorOrigin(run),
        .title = "The driver left its build log empty",
        .evidence = "A compiler that rejects a source says why. An empty log points to a compiler that broke "
                    "down, to options that it refused, or to an answer from the driver's cache.",
        .fix = "On the real driver, add a comment to the source to get past the cache, and build with no options."};
}

std::optional<Finding> wrappedSource(const Evidence &run) {
    if (!buildFailedAs(run, Origin::Measured) || !hasReportedError(run))
        return std::nullopt;
    const auto bare = unwrapKernel(run.experiment.source.text);
    if (!bare)
        return std::nullopt;
    return Finding{.id = "wrapped-source",
                   .place = {.file = run.experiment.source.name},
                   .title = "This text holds a kernel, but is not bare OpenCL C",
                   .evidence = "It came with " + joinedWith(bare->wrappings, ", and ") + ".",
                   .fix = "Use the bare kernel: the window offers it, and enqlab-cli unwrap prints it."};
}

} // namespace enqlab::rules
