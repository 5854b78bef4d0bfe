#pragma once

#include <QString>

#include <cstdint>
#include <vector>

namespace enqlab {

struct DiffLine {
    enum class Kind : std::uint8_t { Context, Removed, Added, Gap };

    Kind kind = Kind::Context;
    QString text;

    bool operator==(const DiffLine &) const = default;
};

/// The lines that differ, with one line of context on each side and a Gap where more were left out between them.
[[nodiscard]] std::vector<DiffLine> diffLines(const QString &before, const QString &after);

} // namespace enqlab
