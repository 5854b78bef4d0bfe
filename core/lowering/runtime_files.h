#pragma once

#include "model/installation.h"

#include <llvm/Support/MemoryBuffer.h>

namespace enqlab {

/// The text of a file of kernels/runtime. Throws std::runtime_error.
[[nodiscard]] inline std::string readRuntimeFile(const std::string &name) {
    const std::string path = dataPath("kernels/runtime/" + name).string();
    const auto file = llvm::MemoryBuffer::getFile(path);
    if (!file)
        throw std::runtime_error("cannot read " + path + ": " + file.getError().message());
    return (*file)->getBuffer().str();
}

} // namespace enqlab
