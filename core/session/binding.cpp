#include "session/binding.h"

#include "formats/buffer_values.h"
#include "formats/fan_out.h"
#include "formats/image_values.h"
#include "formats/names.h"
#include "formats/report_queries.h"
#include "formats/text.h"
#include "kernels/runtime/layout.h"

#include <algorithm>

namespace enqlab {
namespace {

template <typename Map>
std::string keyList(const Map &map) {
    std::vector<std::string> names;
    names.reserve(map.size());
    for (const auto &[name, value] : map)
        names.push_back(name);
    return names.empty() ? "none" : joinedWith(names);
}

const KernelSignature &requireKernel(const Analysis &analysis, const std::string &name) {
    if (const KernelSignature *kernel = kernelNamed(analysis, name))
        return *kernel;
    if (analysis.kernels.empty())
        throw InputError("the source has no kernel");
    std::vector<std::string> names;
    std::ranges::transform(analysis.kernels, std::back_inserter(names), &KernelSignature::name);
    throw InputError((name.empty() ? "choose the kernel to launch" : "there is no kernel " + inQuotes(name)) +
                     "; the kernels are " + joinedWith(names));
}

std::string missingTarget(const FanOut &wanted, const KernelSignature &kernel) {
    const std::string argument =
        kernel.name + " has no integer argument " + inQuotes(fanOutName(wanted, FanOut::Target::Argument));
    const std::string macro = "the source has no macro " + inQuotes(fanOutName(wanted, FanOut::Target::Macro));
    return wanted.target == FanOut::Target::Argument ? argument
           : wanted.target == FanOut::Target::Macro  ? macro
                                                     : argument + ", and " + macro;
}

BoundLaunch boundLaunch(const KernelSignature &kernel, const HostRange &wanted) {
    const HostRange range = withDefaultRange(kernel, wanted);
    const std::string about = "the range of " + kernel.name + ": ";
    for (const auto &[sizes, what] : {std::pair(range.local, "local size"), std::pair(range.offset, "offset")}) {
        if (!sizes.empty() && sizes.size() != range.global.size())
            throw InputError(about + "the global size " + sizesText(range.global) + " and the " + what + ' ' +
                             sizesText(sizes) + " differ in their number of dimensions");
    }
    if (std::ranges::count(range.global, 0) + std::ranges::count(range.local, 0) != 0)
        throw InputError(about + "a global or local size cannot be 0");
    return {kernel, range};
}

BoundLaunch sideLaunch(const Analysis &analysis, const HostLaunch &launch) {
    const KernelSignature &kernel = requireKernel(analysis, launch.kernel);
    return boundLaunch(kernel, withSideLaunchRange(kernel, launch.range));
}

/// Whether one host value can serve both. Buffers may be seen through different pointer types.
bool canShareArgument(const Parameter &one, const Parameter &other) {
    if (one.kind != other.kind)
        return false;
    if (one.kind == ParameterKind::Image)
        return one.imageShape == other.imageShape;
    if (isIntegerParameter(one) && isIntegerParameter(other))
        return one.type.size == other.type.size;
    return one.kind == ParameterKind::Buffer ||
           (one.kind == ParameterKind::Value ? one.type == other.type : one.type.size == other.type.size);
}

class Binder {
public:
    Binder(const Experiment &experiment, const RunPolicy &policy, Report &report)
        : m_experiment(experiment), m_policy(policy), m_report(report), m_texts(experiment.arguments) {}

    Binding bind() && {
        bindRootAndSetUp();
        for (const auto &check : m_experiment.checks)
            bindCheck(check);
        bindRelaunch();
        if (furtherQueues(m_binding).size() >= ENQ_MAX_QUEUES)
            throw InputError("a run can have at most " + std::to_string(ENQ_MAX_QUEUES - 1) + " new device queues");
        for (const auto &name : m_policy.requiredArguments) {
            if (!m_parameters.contains(name))
                throw InputError("there is no argument " + inQuotes(name) + "; " + m_report.root.kernel + " takes " +
                                 keyList(m_parameters));
        }
        for (const auto &name : m_policy.requiredBuffers) {
            if (!m_binding.bufferTypes.contains(name))
                throw InputError(noBuffer(name));
        }
        return std::move(m_binding);
    }

private:
    void bindRootAndSetUp() {
        const Analysis &analysis = m_report.analysis;
        const auto &kernel =
            requireKernel(analysis, analysis.rootKernel.empty() ? m_experiment.root.kernel : analysis.rootKernel);
        HostRange range = withDefaultRange(kernel, m_experiment.root.range);
        FanOut &fanOut = m_report.fanOut;
        if (fanOut.target == FanOut::Target::GlobalSize) {
            fanOut.value = fanOut.value.value_or(static_cast<std::int64_t>(range.global.front()));
            range.global.front() = static_cast<std::uint64_t>(std::max<std::int64_t>(*fanOut.value, 0));
        } else if (fanOut.target == FanOut::Target::Argument && fanOut.value) {
            m_texts[fanOut.name] = std::to_string(*fanOut.value);
        } else if (fanOut.target == FanOut::Target::Automatic && m_experiment.fanOut.value) {
            leaveOut("The fan-out", missingTarget(m_experiment.fanOut, kernel));
        }
        m_binding.request.root = boundLaunch(kernel, range);
        m_report.root = {kernel.name, m_binding.request.root.range};
        bindArguments(m_binding.request.root);
        for (const auto &launch : m_experiment.before)
            bindArguments(m_binding.request.before.emplace_back(sideLaunch(m_report.analysis, launch)));
        if (fanOut.target == FanOut::Target::Argument) {
            const Number value = loadScalar(m_parameters.at(fanOut.name).type.scalar,
                                            m_binding.request.arguments.at(fanOut.name).bytes.data());
            fanOut.value = std::visit([](auto number) { return static_cast<std::int64_t>(number); }, value);
        }
    }

    void bindArguments(const BoundLaunch &launch) {
        for (const auto &parameter : launch.kernel.parameters) {
            const auto [first, isNew] = m_parameters.emplace(parameter.name, parameter);
            if (isNew)
                bindArgument(parameter, launch.range);
            else if (!canShareArgument(first->second, parameter))
                throw InputError("launches share arguments by name, but " + parameter.name + " is a " +
                                 parameter.spelling + " in " + launch.kernel.name + " and a " + first->second.spelling +
                                 " elsewhere; rename one");
        }
    }

    void bindArgument(const Parameter &parameter, const HostRange &range) {
        std::string text(trimmed(m_texts[parameter.name]));
        if (text.empty()) {
            text = defaultArgumentText(parameter, range);
            m_report.defaultedArguments.push_back(parameter.name);
        }
        m_report.arguments[parameter.name] = text;
        const Argument &argument = m_binding.request.arguments[parameter.name] =
            parseArgument(parameter, text, m_experiment.directory);
        if (parameter.kind == ParameterKind::Buffer)
            m_binding.bufferTypes[parameter.name] = parameter.type;
        else if (parameter.kind == ParameterKind::Image)
            m_binding.bufferTypes[parameter.name] = pixelType(argument.image.channel);
        else if (parameter.kind == ParameterKind::Queue)
            m_binding.queueChoices[parameter.name] = parseQueueChoice(text);
    }

    void bindCheck(const ResultCheck &check) {
        if (check.launch && kernelNamed(m_report.analysis, check.launch->kernel) == nullptr) {
            leaveOut("A check of the result", "there is no kernel " + inQuotes(check.launch->kernel));
            return;
        }
        // Several checks may read what one launch wrote.
        if (check.launch && std::ranges::count(m_binding.checks, check.launch, &ResultCheck::launch) == 0)
            bindArguments(m_binding.request.after.emplace_back(sideLaunch(m_report.analysis, *check.launch)));
        if (m_binding.bufferTypes.contains(check.buffer))
            m_binding.checks.push_back(check);
        else
            leaveOut("A check of the result", noBuffer(check.buffer));
    }

    void bindRelaunch() {
        const auto &relaunch = m_experiment.relaunch;
        if (!relaunch)
            return;
        const auto found = m_binding.request.arguments.find(relaunch->buffer);
        if (found == m_binding.request.arguments.end() || found->second.kind != ParameterKind::Buffer) {
            leaveOut("Host relaunch", noBuffer(relaunch->buffer));
            return;
        }
        const std::uint64_t cells = found->second.bytes.size() / found->second.elementSize;
        if (relaunch->cell >= cells)
            throw InputError("host relaunch watches " + relaunchText(*relaunch) + ", but that buffer has " +
                             std::to_string(cells) + " cells");
        m_binding.request.relaunch = relaunch;
    }

    [[nodiscard]] std::string noBuffer(const std::string &name) const {
        return "there is no buffer " + inQuotes(name) + "; the buffers are: " + keyList(m_binding.bufferTypes);
    }

    void leaveOut(const std::string &setting, const std::string &reason) {
        if (m_policy.strict)
            throw InputError(lowerCased(setting) + " cannot be applied: " + reason);
        m_report.findings.push_back({.id = "setting-left-out",
                                     .severity = Severity::Warning,
                                     .title = setting + " was left out of this run",
                                     .evidence = "It does not fit the source: " + reason + '.',
                                     .fix = "Change the setting, or remove it."});
    }

    const Experiment &m_experiment;
    const RunPolicy &m_policy;
    Report &m_report;
    std::map<std::string, std::string> m_texts;
    std::map<std::string, Parameter> m_parameters; ///< The first of each name.
    Binding m_binding;
};

} // namespace

Binding bindExperiment(const Experiment &experiment, const RunPolicy &policy, Report &report) {
    return Binder(experiment, policy, report).bind();
}

std::vector<std::optional<std::uint64_t>> furtherQueues(const Binding &binding) {
    std::vector<std::optional<std::uint64_t>> sizes;
    for (const auto &[name, choice] : binding.queueChoices) {
        if (choice.kind == QueueChoice::Kind::Further)
            sizes.push_back(choice.bytes);
    }
    return sizes;
}

void bindQueues(Binding &binding, std::vector<DeviceQueue> queues) {
    auto next = static_cast<std::uint32_t>(queues.size() - furtherQueues(binding).size());
    const std::uint32_t configured = next == 0 ? noIndex : 0;
    for (const auto &[name, choice] : binding.queueChoices) {
        std::uint32_t &queue = binding.request.arguments.at(name).queue;
        if (choice.kind == QueueChoice::Kind::Further)
            queue = next++;
        else
            queue = choice.kind == QueueChoice::Kind::Configured ? configured : noIndex;
    }
    binding.request.deviceQueues = std::move(queues);
}

} // namespace enqlab
