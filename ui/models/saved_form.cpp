#include "ui/models/saved_form.h"

namespace enqlab {

ExperimentFile asSavedAt(ExperimentFile file, bool isVaried, const Analysis &analysis,
                         const std::filesystem::path &path) {
    Experiment &experiment = file.experiment;
    embedHeaders(experiment, analysis);
    if (isVaried) {
        file.variations.clear();
        file.outcome.reset();
    }

    const std::filesystem::path from =
        std::filesystem::absolute(experiment.directory.empty() ? "." : experiment.directory);
    const auto moved = [&](const std::filesystem::path &name) {
        return name.is_absolute() ? name.string()
                                  : (from / name).lexically_normal().lexically_proximate(path.parent_path()).string();
    };
    for (auto &[name, value] : experiment.arguments)
        if (const std::size_t at = value.find('@'); at != std::string::npos)
            value = value.substr(0, at + 1) + moved(value.substr(at + 1));
    if (experiment.profile.ends_with(".toml"))
        experiment.profile = moved(experiment.profile);
    experiment.directory = path.parent_path().string();
    return file;
}

} // namespace enqlab
