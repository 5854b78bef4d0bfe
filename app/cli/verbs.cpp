#include "app/cli/verbs.h"

#include "app/cli/experiment_flags.h"

namespace enqlab::cli {
namespace {

Verb experimentVerb(Verb verb) {
    verb.operand = "EXPERIMENT";
    verb.operandHelp = "FILE.cl, FILE.enqlab or a name from the gallery";
    const auto shared = experimentFlags();
    verb.flags.insert(verb.flags.end(), shared.begin(), shared.end());
    return verb;
}

} // namespace

std::vector<Verb> allVerbs() {
    std::vector<Verb> verbs{
        {.name = "devices", .summary = "List the OpenCL devices", .flags = {environmentFlag()}, .perform = listDevices},
        {.name = "gallery",
         .summary = "List the bundled experiments, or describe one",
         .operand = "NAME",
         .operandHelp = "An entry or a file, for its page and its variations",
         .operandRequired = false,
         .example = "gallery forum/queue-fills-up",
         .perform = showGallery},
        {.name = "profiles",
         .summary = "List the driver profiles, or show the rules of one",
         .operand = "NAME",
         .operandHelp = "A profile's name or file",
         .operandRequired = false,
         .example = "profiles amd-rocm",
         .perform = showProfiles},
        experimentVerb({.name = "run",
                        .summary = "Run an experiment, and say what happened",
                        .flags = {{"print", "NAME", "Put a buffer in the report. Repeatable"},
                                  {"dump", "NAME=FILE", "Write a buffer as .npy, .csv or raw bytes. Repeatable"},
                                  {"host-calls", "", "List each host call with its result"},
                                  {"save", "FILE.enqlab", "Save the experiment as run, with its headers"},
                                  {"lowered", "FILE", "Write the source that the driver was given"}},
                        .example = "run examples/fan-out-tree --fan-out 8 --queue-size 16K",
                        .perform = runExperiment}),
        experimentVerb({.name = "compare",
                        .summary = "Run on two engines or devices, and show the first difference",
                        .flags = {{"with-engine", "portable|native",
                                   "Of the second run. Default: the other, if nothing else differs"},
                                  {"with-device", "TEXT", "Of the second run"},
                                  {"with-profile", "NAME|FILE", "Of the second run"},
                                  {"tolerance", "NUMBER", "How far real numbers may differ, relatively. Default: 0"}},
                        .example = "compare examples/quicksort",
                        .perform = compareRuns}),
        experimentVerb({.name = "elsewhere",
                        .summary = "Will it run elsewhere? The outcome under every profile",
                        .example = "elsewhere forum/queue-fills-up",
                        .perform = runElsewhere}),
        {.name = "explain",
         .summary = "Decode an error code, its name, or a pasted log",
         .operand = "TEXT",
         .operandHelp = "The text, or - to read standard input",
         .manyOperands = true,
         .example = "explain \"clFinish returned -5\"",
         .perform = explainText}};
    for (Verb &verb : verbs)
        verb.flags.insert(verb.flags.begin(), {"json", "", "Print one JSON document, and nothing else"});
    return verbs;
}

} // namespace enqlab::cli
