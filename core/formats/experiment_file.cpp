#include "formats/experiment_file.h"

#include "formats/files.h"
#include "formats/text.h"

#include <algorithm>

namespace enqlab {

ExperimentFile loadExperimentFile(const std::filesystem::path &path) {
    std::string text = readText(path);
    if (lowerCased(path.extension().string()) == ".enqlab")
        return experimentFromToml(text, path);
    return {.experiment = {.source = {path.filename().string(), std::move(text)},
                           .directory = std::filesystem::absolute(path).parent_path().string()}};
}

Experiment loadExperiment(const std::filesystem::path &path) {
    return loadExperimentFile(path).experiment;
}

void embedHeaders(Experiment &experiment, const Analysis &analysis) {
    for (const auto &file : analysis.includedFiles) {
        if (std::ranges::count(experiment.headers, file.name, &SourceFile::name) == 0)
            experiment.headers.push_back({file.name, replacedAll(file.text, "\r\n", "\n")});
    }
}

const Variation *fixOf(const ExperimentFile &file) {
    const auto found = std::ranges::find(file.variations, true, &Variation::isFix);
    return found == file.variations.end() ? nullptr : &*found;
}

const Variation &variationNamed(const ExperimentFile &file, std::string_view name) {
    std::vector<std::string> names;
    for (const auto &variation : file.variations) {
        if (variation.name == name)
            return variation;
        names.push_back(variation.name);
    }
    throw InputError("there is no variation " + inQuotes(name) + "; this experiment has " +
                     (names.empty() ? "none" : joinedWith(names)));
}

} // namespace enqlab
