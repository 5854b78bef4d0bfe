#include "app/cli/blocking_session.h"
#include "app/cli/experiment_flags.h"
#include "app/cli/json_output.h"
#include "app/cli/text_output.h"
#include "app/cli/verbs.h"
#include "formats/buffer_files.h"
#include "formats/experiment_file.h"
#include "formats/files.h"
#include "formats/text.h"

#include <iostream>

namespace enqlab::cli {
namespace {

void dumpBuffer(const Report &report, const std::string &text) {
    const auto [name, path] = assignmentOf("dump", text);
    if (report.buffers.contains(name))
        saveBuffer(path, report.buffers.at(name));
    else
        std::cerr << "enqlab-cli: " << path << " was not written, since the run did not complete\n";
}

void saveAsRun(Experiment experiment, const Report &report, const std::string &path) {
    if (!lowerCased(path).ends_with(".enqlab"))
        throw InputError(inQuotes(path) + " does not end in .enqlab, and would be read back as kernel source");
    embedHeaders(experiment, report.analysis);
    writeAtomically(path, experimentToToml(experiment));
}

/// False if a file could not be written. That costs neither the other files nor the report.
bool writeFiles(const Invocation &invocation, const Experiment &experiment, const Report &report) {
    bool allWritten = true;
    const auto forEach = [&](const std::string &flag, auto write) {
        for (const auto &text : invocation.all(flag)) {
            try {
                write(text);
            } catch (const InputError &error) {
                std::cerr << "enqlab-cli: --" << flag << ": " << error.what() << '\n';
                allWritten = false;
            }
        }
    };
    forEach("dump", [&](const std::string &text) { dumpBuffer(report, text); });
    forEach("save", [&](const std::string &path) { saveAsRun(experiment, report, path); });
    forEach("lowered", [&](const std::string &path) {
        if (report.loweredSource.empty())
            std::cerr << "enqlab-cli: " << path << " was not written, since the source was not lowered\n";
        else
            writeAtomically(path, report.loweredSource);
    });
    return allWritten;
}

} // namespace

ExitStatus runExperiment(const Invocation &invocation) {
    const Experiment experiment = experimentOf(invocation);
    BlockingSession session(environmentOf(invocation), policyOf(invocation, SizeSearch::BeforeReport));
    const ReportPointer report = session.run(experiment);
    const bool allWritten = writeFiles(invocation, experiment, *report);
    if (invocation.has("json")) {
        printJson(toJson(*report, invocation.all("print")));
    } else {
        printReport(*report, invocation.all("print"));
        if (invocation.has("host-calls"))
            printHostCalls(report->hostCalls);
    }
    if (!allWritten)
        return ExitStatus::BadInput;
    return report->outcome == Outcome::Ok ? ExitStatus::Success : ExitStatus::Failure;
}

} // namespace enqlab::cli
