#pragma once

#include <QStringList>

#include <filesystem>
#include <functional>
#include <optional>

class QWidget;

namespace enqlab {

void tellFailure(QWidget *parent, const QString &what, const QString &reason);

/// Each of `kinds` is like "Picture (*.png)". A name typed with no extension gets that of the chosen kind.
[[nodiscard]] std::optional<std::filesystem::path> askSavePath(QWidget *parent, const QString &title,
                                                               const QString &suggestedName, const QStringList &kinds);

/// Asks for a path and hands it to `write`. The user is told of an InputError from that.
void exportFile(QWidget *parent, const QString &title, const QString &suggestedName, const QStringList &kinds,
                const std::function<void(const std::filesystem::path &)> &write);

} // namespace enqlab
