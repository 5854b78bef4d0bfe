#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace enqlab {

struct GalleryEntry {
    std::string name; ///< `lessons/NAME`, `examples/NAME` or `forum/NAME`.
    std::string title;
    std::string description;
    std::filesystem::path path;
};

/// The bundled experiments: lessons, examples, then forum cases, each by their `order` and then by name.
[[nodiscard]] std::vector<GalleryEntry> gallery();

/// A file that exists, or else the gallery's entry of that name. Throws InputError if there is neither.
[[nodiscard]] std::filesystem::path findExperiment(const std::string &fileOrName);

} // namespace enqlab
