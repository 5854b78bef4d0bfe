#pragma once

#include "model/experiment.h"

#include <QTextBrowser>

// For the prose that an experiment's file brings along.
namespace enqlab {

/// It loads no file, and opens only links to the web.
[[nodiscard]] QTextBrowser *pageBrowser(const QString &name);

/// HTML in it stays text.
void appendMarkdown(QTextCursor &cursor, const QString &markdown);

/// The lines of source and settings that differ.
void appendDiff(QTextCursor &cursor, const Experiment &before, const Experiment &after, const QPalette &palette);

} // namespace enqlab
