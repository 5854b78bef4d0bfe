#pragma once

#include "model/run.h"

#include <CL/opencl.hpp>

namespace enqlab {

/// The calls that the native engine has made, as the user is shown them.
class HostCalls {
public:
    /// Notes a call that has returned `code`, and throws cl::Error if that is a failure. `name` is a literal.
    void note(const char *name, std::string arguments, cl_int code = CL_SUCCESS, std::uint32_t context = 0);

    /// Notes a failure in a call that is otherwise not worth listing.
    void noteFailure(const cl::Error &error);

    /// Whether calls that succeed are left out, as those of repeated launches are.
    void setQuiet(bool quiet) { m_quiet = quiet; }

    [[nodiscard]] const std::vector<HostCall> &list() const { return m_calls; }

private:
    std::vector<HostCall> m_calls;
    bool m_quiet = false;
};

} // namespace enqlab
