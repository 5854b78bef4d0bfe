#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace enqlab {

/// Throws InputError, as do the others.
[[nodiscard]] std::string readBytes(const std::filesystem::path &path);

/// UTF-8 with no byte-order mark, and `\n` at the ends of lines.
[[nodiscard]] std::string readText(const std::filesystem::path &path);

/// The file keeps its old contents unless all of the new are on disk.
void writeAtomically(const std::filesystem::path &path, std::string_view bytes);

} // namespace enqlab
