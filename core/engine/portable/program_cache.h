#pragma once

#include "engine/portable/open_device.h"

#include <list>

namespace enqlab {

struct BuiltProgram {
    std::map<std::string, cl::Kernel> kernels;
    std::string log;
    cl_int error = CL_SUCCESS;
    bool skippedHeader = false; ///< The driver did not read its declarations of all built-ins.
};

/// The programs that were built last for one device, failed ones too.
class ProgramCache {
public:
    /// The device must outlive this.
    explicit ProgramCache(const OpenDevice &device) : m_device(device) {}

    /// Valid until the next call. `buildMs` is set only if the program was not at hand.
    BuiltProgram &get(const PortableProgram &program, const BuildOptions &options, double &buildMs);

private:
    struct Entry {
        std::string source;
        std::vector<std::string> options;
        BuiltProgram built;
    };

    [[nodiscard]] BuiltProgram build(const PortableProgram &program, const std::string &options) const;
    void buildPart(const std::string &source, const std::string &options, BuiltProgram &built) const;

    const OpenDevice &m_device;
    std::list<Entry> m_entries; ///< The latest first.
};

} // namespace enqlab
