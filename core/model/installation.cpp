#include "model/installation.h"

namespace enqlab {
namespace {

std::filesystem::path installationPrefix() {
    const auto folder = std::filesystem::canonical("/proc/self/exe").parent_path();
    const bool isHelper = folder.string().ends_with("/" ENQLAB_HELPER_DIR);
    return isHelper ? folder.parent_path().parent_path() : folder.parent_path();
}

} // namespace

std::filesystem::path dataPath(std::string_view relative) {
    static const auto folder = installationPrefix() / ENQLAB_DATA_DIR;
    return folder / relative;
}

std::filesystem::path helperPath(std::string_view name) {
    static const auto folder = installationPrefix() / ENQLAB_HELPER_DIR;
    return folder / name;
}

} // namespace enqlab
