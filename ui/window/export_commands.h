#pragma once

#include "ui/models/run_controller.h"

class QMainWindow;
class QMenu;

namespace enqlab {

/// Adds the ways to take the last run elsewhere. They are enabled while there is one.
void addExportCommands(QMenu &menu, QMainWindow &window, RunController &runs, QWidget &charts);

} // namespace enqlab
