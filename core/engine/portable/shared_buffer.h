#pragma once

#include "engine/guarded_pages.h"
#include "engine/portable/open_device.h"
#include "queue/device_log.h"

#include <memory>

namespace enqlab {

/// A buffer that the host reads and writes between dispatches. It starts as zeros. Where the device shares the host's
/// memory there is one copy, and transfers do nothing; elsewhere the host's copy is pinned, so that they are quick.
class SharedBuffer {
public:
    SharedBuffer(const OpenDevice &device, std::size_t words);
    ~SharedBuffer();
    SharedBuffer(const SharedBuffer &) = delete;
    SharedBuffer &operator=(const SharedBuffer &) = delete;

    [[nodiscard]] const cl::Buffer &handle() const { return m_buffer; }
    [[nodiscard]] std::span<Word> words() const { return m_words; }

    /// These only enqueue a transfer, and say whether they did.
    bool send(std::size_t first, std::size_t count) const;
    bool fetch(std::size_t first, std::size_t count) const;

    [[nodiscard]] std::optional<StrayAccess> strayAccess() const;

private:
    cl::CommandQueue m_queue;
    std::unique_ptr<GuardedPages> m_pages;
    cl::Buffer m_pinned;
    cl::Buffer m_buffer;
    std::span<Word> m_words;
};

/// Replaces a buffer that is missing or too small.
void reserveWords(std::unique_ptr<SharedBuffer> &buffer, const OpenDevice &device, std::size_t words);

} // namespace enqlab
