#pragma once

#include "ui/models/document.h"

class QMenu;

namespace enqlab {

class EditorPanel;
class SourceArea;

void addEditCommands(QMenu &menu, Document &document, EditorPanel &editor);

/// Also applies the theme and the zoom that the user last chose.
void addViewCommands(QMenu &menu, SourceArea &source);

} // namespace enqlab
