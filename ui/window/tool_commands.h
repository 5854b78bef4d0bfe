#pragma once

#include "ui/models/run_controller.h"

class QMenu;

namespace enqlab {

class RunBar;

/// Adds the memory check and the dialogs about drivers to a menu, and the commonest of them to the bar.
void addToolCommands(QMenu &menu, RunBar &bar, Document &document, RunController &runs);

} // namespace enqlab
