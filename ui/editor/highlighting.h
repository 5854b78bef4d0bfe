#pragma once

#include <QPalette>
#include <QSyntaxHighlighter>

#include <memory>

namespace enqlab {

/// KSyntaxHighlighting where the build found it, else a small highlighter of our own.
[[nodiscard]] std::unique_ptr<QSyntaxHighlighter> makeHighlighter(QTextDocument *document, const QPalette &palette);

} // namespace enqlab
