#pragma once

#include "engine/argument_objects.h"
#include "engine/portable/shared_buffer.h"
#include "queue/queue_state.h"

namespace enqlab {

/// The memory that the user's code sees: arguments, pipes and program-scope variables.
class ProgramMemory {
public:
    /// Both must outlive this.
    ProgramMemory(const OpenDevice &device, const RunRequest &request);

    void reset();

    /// Where kernels work in the host's memory, this does what `enq_prepare` would for a program with no variables.
    void noteHostAddresses(QueueState &state) const;

    /// For an argument of any kind.
    void bind(cl::Kernel &kernel, cl_uint index, const std::string &name) const;

    [[nodiscard]] const ArgumentObjects &arguments() const { return m_arguments; }
    [[nodiscard]] const cl::Buffer &variables() const { return m_variables.handle(); }

    /// Enqueues the reads that settlePipes() needs.
    void fetchPipes() const;

    /// What this generation wrote or freed, the next one sees.
    void settlePipes();

    /// Throws RunAborted if the address is in no buffer.
    void write(const ProfileCapture &capture, const QueueState &state);

    [[nodiscard]] std::vector<Finding> strayAccesses() const;

private:
    [[nodiscard]] std::size_t travellingWords(const SharedBuffer &pipe) const;
    void overwrite(const cl::Buffer &buffer, std::uint64_t offset, std::span<const std::byte> bytes) const;

    const OpenDevice &m_device;
    const RunRequest &m_request;
    ArgumentObjects m_arguments;
    SharedBuffer m_variables;
    std::map<std::string, SharedBuffer> m_pipes;
};

} // namespace enqlab
