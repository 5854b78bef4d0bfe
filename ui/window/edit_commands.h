#pragma once

#include "ui/models/document.h"

class QMenu;

namespace enqlab {

class EditorPanel;

void addEditCommands(QMenu &menu, Document &document, EditorPanel &editor);

} // namespace enqlab
