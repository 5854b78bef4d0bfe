#pragma once

#include <QList>

class QMenu;
class QWidget;

namespace enqlab {

class SourceArea;

/// Also applies the theme and the zoom that the user last chose.
void addViewCommands(QMenu &menu, SourceArea &source);

/// Tab indents in the editor, so the keyboard needs another way from one area to the next.
void addAreaCycle(QMenu &menu, const QList<QWidget *> &areas);

} // namespace enqlab
