#include "ui/models/program_queries.h"

#include <algorithm>

namespace enqlab {

const KernelSignature *findKernel(const Analysis &analysis, const std::string &name) {
    const auto kernel = std::ranges::find(analysis.kernels, name, &KernelSignature::name);
    return kernel == analysis.kernels.end() ? nullptr : &*kernel;
}

bool hasErrors(const Analysis &analysis) {
    return std::ranges::count(analysis.findings, Severity::Error, &Finding::severity) > 0;
}

std::vector<Parameter> hostParameters(const Experiment &experiment, const Analysis &analysis) {
    std::vector<Parameter> parameters;
    const auto addThoseOf = [&](const std::string &name) {
        if (const KernelSignature *kernel = findKernel(analysis, name))
            for (const Parameter &parameter : kernel->parameters)
                if (std::ranges::count(parameters, parameter.name, &Parameter::name) == 0)
                    parameters.push_back(parameter);
    };
    addThoseOf(analysis.rootKernel);
    for (const HostLaunch &launch : experiment.before)
        addThoseOf(launch.kernel);
    for (const ResultCheck &check : experiment.checks)
        if (check.launch)
            addThoseOf(check.launch->kernel);
    return parameters;
}

} // namespace enqlab
