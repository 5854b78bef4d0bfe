#include "session/result_check.h"

#include "diagnosis/diagnose.h"
#include "formats/buffer_values.h"

#include <cmath>

namespace enqlab {
namespace {

bool isAsExpected(double actual, double expected, Scalar scalar) {
    if (actual == expected || !isFloating(scalar) || !std::isfinite(expected))
        return actual == expected || (std::isnan(actual) && std::isnan(expected));
    return std::abs(actual - expected) <= (scalar == Scalar::Half ? 1e-3 : 1e-5) * std::abs(expected);
}

} // namespace

std::optional<Finding> verifyResult(const ResultCheck &check, const BufferContents &buffer) {
    const auto fields = fieldsOf(buffer.element);
    const std::uint64_t available = cellCount(buffer) * fields.size();
    const std::uint64_t count = check.expected.empty() ? available : check.expected.size();
    if (count > available)
        return Finding{.id = "check-failed",
                       .title = "The buffer " + check.buffer + " is too short for its check",
                       .evidence = "It holds " + std::to_string(available) + " numbers, and the check expects " +
                                   std::to_string(count) + '.',
                       .fix = "Make the buffer longer, or change the check."};

    CheckMismatch first{.wrongCells = 0};
    for (std::uint64_t i = 0; i < count; ++i) {
        const Field &field = fields[i % fields.size()];
        const double actual = toDouble(fieldValue(buffer, i / fields.size(), field));
        const double expected = check.expected.empty() ? 0 : check.expected[i];
        if (!isAsExpected(actual, expected, field.scalar) && first.wrongCells++ == 0)
            first = {.cell = i / fields.size(), .found = actual, .expected = expected};
    }
    if (first.wrongCells == 0)
        return std::nullopt;
    return failedCheck(check, first);
}

} // namespace enqlab
