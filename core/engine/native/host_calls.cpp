#include "engine/native/host_calls.h"

namespace enqlab {

void HostCalls::note(const char *name, std::string arguments, cl_int code, std::uint32_t context) {
    if (!m_quiet || code != CL_SUCCESS)
        m_calls.push_back({name, std::move(arguments), code, Origin::Measured, context});
    if (code != CL_SUCCESS)
        throw cl::Error(code, name);
}

void HostCalls::noteFailure(const cl::Error &error) {
    if (m_calls.empty() || m_calls.back().code == CL_SUCCESS)
        m_calls.push_back({.name = error.what(), .code = error.err()});
}

} // namespace enqlab
