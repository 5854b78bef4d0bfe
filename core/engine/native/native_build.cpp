#include "engine/native/native_build.h"

#include "engine/native/build_folder.h"
#include "engine/repetition.h"

namespace enqlab {
namespace {

/// 2.0 is what is assumed where the user names no version, and plain kernels must still build where it is unknown.
std::string standardFor(const FoundDevice &device, const std::string &wanted) {
    if (wanted != "CL2.0" || device.description.reportsDeviceEnqueue ||
        device.handle.getInfo<CL_DEVICE_OPENCL_C_VERSION>().starts_with("OpenCL C 2."))
        return wanted;
    return device.description.traits.version >= 300 ? "CL3.0" : "CL1.2";
}

/// What the user typed is never changed, since drivers differ in how they read quotes. Ours go before it.
std::string nativeOptions(const FoundDevice &device, const RunRequest &request) {
    std::string ours = headerSearchOptions(request);
    if (device.quirks.hidesImageFunctions && request.native->standard.starts_with("CL1"))
        ours += std::string("-D") + runtime::imageFunctionsMacro + ' ';
    if (request.typedOptions.find("-cl-std=") == std::string::npos)
        ours = "-cl-std=" + standardFor(device, request.native->standard) + ' ' + ours;
    if (request.typedOptions.empty())
        ours.pop_back();
    return ours + request.typedOptions;
}

} // namespace

cl::Context &NativeBuilder::contextFor(const FoundDevice &device) {
    if (m_device != &device) {
        *this = {};
        m_device = &device;
    }
    return m_context;
}

cl::Program NativeBuilder::build(const FoundDevice &device, const RunRequest &request, HostCalls &calls,
                                 RunResult &result) {
    const NativeProgram &native = *request.native;
    const std::string options = nativeOptions(device, request);
    const std::string arguments = "options \"" + options + '"';
    if (!native.hasVariables && m_last.source == native.source && m_last.headers == native.headers &&
        m_last.options == options) {
        calls.note("clBuildProgram", arguments + ", in an earlier run");
        result.buildLog = m_last.log;
        return m_last.program;
    }

    const BuildFolder folder(request);
    const Stopwatch building;
    const cl::Program program(m_context, native.source);
    calls.note("clCreateProgramWithSource", native.hasCounters ? "the source, with counters" : "the source");
    const cl_int code = clBuildProgram(program(), 1, &device.handle(), options.c_str(), nullptr, nullptr);
    result.buildLog = program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device.handle);
    if (code == CL_SUCCESS && device.quirks.compilesLate)
        (void)program.getInfo<CL_PROGRAM_BINARY_SIZES>();
    result.buildMs = building.milliseconds();
    calls.note("clBuildProgram", arguments, code);
    m_last = {native.source, native.headers, options, result.buildLog, program};
    return program;
}

} // namespace enqlab
