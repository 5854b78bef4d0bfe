#pragma once

#include "ui/models/document.h"

class QMenu;

namespace enqlab {

class EditorPanel;
class SourceArea;

void addEditCommands(QMenu &menu, Document &document, EditorPanel &editor);

/// Also applies the theme and the zoom that the user last chose.
void addViewCommands(QMenu &menu, SourceArea &source);

/// Tab indents in the editor, so the keyboard needs another way from one area to the next.
void addAreaCycle(QMenu &menu, const QList<QWidget *> &areas);

} // namespace enqlab
