#include "engine/portable/shared_buffer.h"

#include <algorithm>

namespace enqlab {

SharedBuffer::SharedBuffer(const OpenDevice &device, std::size_t words) : m_queue(device.queue) {
    words = std::max<std::size_t>(words, 1);
    const std::size_t bytes = words * sizeof(Word);
    if (device.found.quirks.sharesHostMemory) {
        m_pages = std::make_unique<GuardedPages>(bytes);
        m_buffer = cl::Buffer(device.context, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, bytes, m_pages->data());
        m_words = {reinterpret_cast<Word *>(m_pages->data()), words};
        return;
    }
    m_buffer = cl::Buffer(device.context, CL_MEM_READ_WRITE, bytes);
    m_pinned = cl::Buffer(device.context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, bytes);
    m_words = {static_cast<Word *>(m_queue.enqueueMapBuffer(m_pinned, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes)),
               words};
    std::ranges::fill(m_words, 0);
    m_queue.enqueueWriteBuffer(m_buffer, CL_TRUE, 0, bytes, m_words.data());
}

// The bindings would throw where a driver has lost its context.
SharedBuffer::~SharedBuffer() {
    if (m_pinned() != nullptr)
        clEnqueueUnmapMemObject(m_queue(), m_pinned(), m_words.data(), 0, nullptr, nullptr);
    clFinish(m_queue());
}

bool SharedBuffer::send(std::size_t first, std::size_t count) const {
    if (m_pages || count == 0)
        return false;
    m_queue.enqueueWriteBuffer(m_buffer, CL_FALSE, first * sizeof(Word), count * sizeof(Word), &m_words[first]);
    return true;
}

bool SharedBuffer::fetch(std::size_t first, std::size_t count) const {
    if (m_pages || count == 0)
        return false;
    m_queue.enqueueReadBuffer(m_buffer, CL_FALSE, first * sizeof(Word), count * sizeof(Word), &m_words[first]);
    return true;
}

std::optional<StrayAccess> SharedBuffer::strayAccess() const {
    return m_pages ? m_pages->strayAccess() : std::nullopt;
}

void reserveWords(std::unique_ptr<SharedBuffer> &buffer, const OpenDevice &device, std::size_t words) {
    if (buffer && buffer->words().size() >= words)
        return;
    buffer.reset();
    buffer = std::make_unique<SharedBuffer>(device, words);
}

} // namespace enqlab
