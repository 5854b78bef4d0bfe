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
    moveExperiment(experiment, path.parent_path());
    return file;
}

} // namespace enqlab
