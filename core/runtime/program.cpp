#include "runtime/program.h"

namespace enqlab::runtime {

std::string driverOptions(const Device &device, const PortableProgram &lowered, const BuildChoices &choices) {
    const DriverQuirks &quirks = device.quirks;
    std::string text = "-cl-std=CL1.2 -w";
    const bool prepares = lowered.preparesVariables || choices.notesAddresses;
    for (const auto &[macro, isSet] : {std::pair("ENQ_SKIPS_PREPARATION", !prepares), // Each kernel costs compile time.
                                       {"ENQ_GROUPS_ARE_PARALLEL", quirks.runsGroupsInParallel},
                                       {"ENQ_GROUPS_ARE_VECTORS", quirks.vectorisesGroups},
                                       {"ENQ_LOOPS_OVER_GROUPS", quirks.miscompilesBarriers},
                                       {"ENQ_LOOPS_MAY_BE_CUT", quirks.cutsLoopsShort},
                                       {"ENQ_BUILDS_TO_SPIRV", quirks.buildsToSpirv},
                                       {"ENQ_KERNELS_ARE_COPIED", quirks.copiesKernels},
                                       {"ENQ_STREAMS_NOTES", quirks.sharesHostMemory && lowered.watch},
                                       {"ENQ_GROUPS_DIFFER", choices.groupsDiffer},
                                       {imageFunctionsMacro, quirks.hidesImageFunctions}})
        if (isSet)
            text += std::string(" -D") + macro;
    for (const std::string &option : choices.driverOptions)
        text += " " + option;
    return text;
}

Program::Program(const Device &device, const PortableProgram &lowered, const std::string &options)
    : m_skippedHeader(device.quirks.readsAllBuiltins && lowered.declaresBuiltins), m_options(options) {
    const auto start = std::chrono::steady_clock::now();
    // The first macro is the include guard of Clang's opencl-c.h.
    if (m_skippedHeader)
        build(device, lowered.source, options + " -D_OPENCL_H_ -DENQ_DECLARES_BUILTINS");
    // A release of the driver may spell a built-in in its own way.
    m_skippedHeader = m_skippedHeader && m_error == CL_SUCCESS;
    if (!m_skippedHeader)
        build(device, lowered.source, options);
    if (m_error == CL_SUCCESS)
        makeEntries(device);
    m_buildTime = std::chrono::steady_clock::now() - start;
}

void Program::buildDrain(const Device &device, const PortableProgram &lowered) {
    m_drain = std::make_unique<Program>(device, lowered,
                                        m_options + " -DENQ_DRAINS" +
                                            (device.quirks.runsGroupsInParallel ? "" : " -DENQ_DRAINS_ALONE"));
}

bool Program::hasMissedDrainForLong() const {
    // This build may have come from the driver's cache.
    constexpr std::chrono::milliseconds shortestBuild(100);
    return m_missedDrainTime > std::max<std::chrono::nanoseconds>(m_buildTime, shortestBuild);
}

void Program::build(const Device &device, const std::string &source, const std::string &options) {
    const Driver &driver = device.driver;
    const char *text = source.c_str();
    m_program = {ENQLAB_CREATE(driver, clCreateProgramWithSource, device.context, 1, &text, nullptr),
                 {driver.clReleaseProgram}};
    m_error = driver.clBuildProgram(handle(), 1, &device.handle, options.c_str(), nullptr, nullptr);
    m_log = infoText(driver.clGetProgramBuildInfo, handle(), device.handle, CL_PROGRAM_BUILD_LOG);
    if (m_log.find_first_not_of(" \n") == std::string::npos)
        m_log.clear();
}

void Program::makeEntries(const Device &device) {
    const Driver &driver = device.driver;
    cl_uint count = 0;
    ENQLAB_CALL(driver, clCreateKernelsInProgram, handle(), 0, nullptr, &count);
    std::vector<cl_kernel> kernels(count);
    ENQLAB_CALL(driver, clCreateKernelsInProgram, handle(), count, kernels.data(), nullptr);
    for (cl_kernel kernel : kernels) {
        const std::uint64_t items = device.quirks.understatesKernelGroupSize
                                        ? device.description.maxGroupSize
                                        : infoValue<std::size_t>(driver.clGetKernelWorkGroupInfo, kernel, device.handle,
                                                                 CL_KERNEL_WORK_GROUP_SIZE);
        m_entries[infoText(driver.clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME)] = {
            {kernel, {driver.clReleaseKernel}}, {std::max<std::uint64_t>(items, 1), device.mostItemsByDimension}};
    }
}

} // namespace enqlab::runtime
