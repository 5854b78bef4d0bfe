#pragma once

#include "model/report.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace enqlab {

enum class CodeSide : std::uint8_t { Host, Device };

/// One way to come by an error. Where a run can show it, its id is that of the finding.
struct Cause {
    std::string id;
    std::string title;
    std::string test;        ///< How to tell whether this is the one.
    std::string galleryCase; ///< `forum/NAME`, or empty.
};

/// A cause, where the call that failed is one of these. `*` ends a prefix, and an empty list stands for any call.
struct CauseOfCode {
    std::string id;
    std::vector<std::string> calls;
};

struct ErrorCode {
    std::int32_t code = 0;
    std::string name;
    std::vector<std::string> otherNames;
    CodeSide side = CodeSide::Host;
    std::string meaning;
    std::vector<CauseOfCode> causes; ///< Likeliest first.
};

/// A failure that drivers and systems report in words, with no code.
struct KnownMessage {
    std::vector<std::string> phrases;
    std::string meaning;
    std::vector<std::string> causes;
};

struct Catalogue {
    std::vector<ErrorCode> codes;
    std::vector<KnownMessage> messages;
    std::vector<Cause> causes;
    std::vector<std::string> calls; ///< Those that return a code.
};

/// Read from `resources/errors` at the first call. Throws InputError if the installation is damaged.
[[nodiscard]] const Catalogue &catalogue();

/// Null if there is none. A number that only the other side uses is found too.
[[nodiscard]] const ErrorCode *findCode(std::int32_t code, CodeSide side = CodeSide::Host);
[[nodiscard]] const Cause *findCause(std::string_view id);

/// Device for `enqueue_kernel` and `enqueue_marker`.
[[nodiscard]] CodeSide sideOfCall(std::string_view call);

/// `CL_OUT_OF_RESOURCES`; `CLK_OUT_OF_RESOURCES` where the call is the device's; or "unknown".
[[nodiscard]] std::string codeName(std::int32_t code, std::string_view call = {});

/// The same for a host call of this run, whose code may instead be "user event status".
[[nodiscard]] std::string codeName(const Report &report, const FailedCall &failed);

/// Likeliest first. Those that belong to other calls are left out, unless the call is empty.
[[nodiscard]] std::vector<Cause> causesOf(const ErrorCode &code, std::string_view call);

} // namespace enqlab
