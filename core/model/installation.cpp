#include "model/installation.h"

namespace enqlab {
namespace {

std::filesystem::path prefixOfThisProgram() {
    const auto folder = std::filesystem::canonical("/proc/self/exe").parent_path();
    const bool isHelper = folder.string().ends_with("/" ENQLAB_HELPER_DIR);
    return isHelper ? folder.parent_path().parent_path() : folder.parent_path();
}

std::filesystem::path &installationPrefix() {
    static auto prefix = prefixOfThisProgram();
    return prefix;
}

} // namespace

void useInstallation(const std::filesystem::path &prefix) {
    installationPrefix() = std::filesystem::absolute(prefix);
}

std::filesystem::path dataPath(std::string_view relative) {
    return installationPrefix() / ENQLAB_DATA_DIR / relative;
}

std::filesystem::path helperPath(std::string_view name) {
    return installationPrefix() / ENQLAB_HELPER_DIR / name;
}

} // namespace enqlab
