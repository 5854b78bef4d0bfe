#pragma once

#include "session/helper.h"

class QTemporaryDir;

namespace enqlab {

/// The loader starts every installed driver in one process, so one that crashes or hangs would hide all the others.
struct SiftedDrivers {
    HelperCommand command;         ///< For a runner that sees only the drivers that answered.
    std::vector<Finding> findings; ///< One for each of the rest.
    std::shared_ptr<QTemporaryDir> folder;
};

/// Tries each driver in a runner of its own. Unset unless some answer and some do not. Throws HelperEnded if cancelled.
[[nodiscard]] std::optional<SiftedDrivers> siftDrivers(const HelperCommand &command, const Supervision &supervision);

/// What siftDrivers() has found for this command, in any thread, so that a hang is waited for only once.
[[nodiscard]] std::optional<SiftedDrivers> siftedEarlier(const HelperCommand &command);

} // namespace enqlab
