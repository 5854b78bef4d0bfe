#include "engine/guarded_pages.h"

#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>
#include <atomic>
#include <new>
#include <vector>

namespace enqlab {
namespace {

constexpr std::size_t pageMultiple = std::size_t{64} << 10; // The largest pages that Linux uses by default.
constexpr std::size_t patternBytes = 4096;
constexpr std::uint8_t guardPattern = 0xa5;

/// Guards cost no memory, but they count against a cap on address space, and each buffer has two.
std::size_t affordableGuardBytes() {
    rlimit cap{.rlim_cur = RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &cap);
    return std::clamp<rlim_t>(cap.rlim_cur / 1024 / pageMultiple * pageMultiple, 2 * pageMultiple, rlim_t{256} << 20);
}

const std::size_t guardBytes = affordableGuardBytes();

// This changes only while no kernel runs, and the signal handler reads it only while one does.
std::vector<GuardedPages *> guardedRegions;
std::atomic<int> faultedRegions = 0;

std::size_t accessibleBytes(std::size_t bytes) {
    return (bytes + 2 * patternBytes + pageMultiple - 1) / pageMultiple * pageMultiple;
}

} // namespace

GuardedPages::GuardedPages(std::size_t bytes) : m_bytes(bytes), m_mappedBytes(accessibleBytes(bytes) + 2 * guardBytes) {
    void *mapping = mmap(nullptr, m_mappedBytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (mapping == MAP_FAILED)
        throw std::bad_alloc();
    m_mapping = static_cast<std::uint8_t *>(mapping);
    if (mprotect(m_mapping + guardBytes, accessibleBytes(bytes), PROT_READ | PROT_WRITE) != 0) {
        munmap(m_mapping, m_mappedBytes);
        throw std::bad_alloc();
    }
    m_data = m_mapping + guardBytes + patternBytes;
    std::fill(m_mapping + guardBytes, m_data, guardPattern);
    std::fill(m_data + bytes, m_mapping + m_mappedBytes - guardBytes, guardPattern);
    guardedRegions.push_back(this);
}

GuardedPages::~GuardedPages() {
    std::erase(guardedRegions, this);
    if (std::ranges::none_of(guardedRegions, [](const GuardedPages *region) { return region->m_fault != nullptr; }))
        faultedRegions = 0;
    munmap(m_mapping, m_mappedBytes);
}

std::optional<StrayAccess> GuardedPages::strayAccess() const {
    const auto firstChange = [](const std::uint8_t *begin, const std::uint8_t *end) {
        const std::uint8_t *found = std::find_if(begin, end, [](std::uint8_t byte) { return byte != guardPattern; });
        return found == end ? nullptr : found;
    };
    if (const std::uint8_t *after = firstChange(m_data + m_bytes, m_mapping + m_mappedBytes - guardBytes))
        return StrayAccess{after - m_data, true};
    if (const std::uint8_t *before = firstChange(m_mapping + guardBytes, m_data))
        return StrayAccess{before - m_data, true};
    if (const std::uint8_t *fault = m_fault)
        return StrayAccess{fault - m_data, false};
    return std::nullopt;
}

bool GuardedPages::absorbFault(const void *address) {
    const auto *byte = static_cast<const std::uint8_t *>(address);
    for (GuardedPages *region : guardedRegions) {
        // The outermost pages stay shut, so that a runaway loop ends there.
        std::uint8_t *begin = region->m_mapping + pageMultiple;
        const std::size_t bytes = region->m_mappedBytes - 2 * pageMultiple;
        if (byte < begin || byte >= begin + bytes)
            continue;
        region->m_fault = byte;
        ++faultedRegions;
        return mprotect(begin, bytes, PROT_READ | PROT_WRITE) == 0;
    }
    return false;
}

bool GuardedPages::anyFault() {
    return faultedRegions != 0;
}

} // namespace enqlab
