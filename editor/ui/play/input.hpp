#pragma once

#include "editor/ui/play/session.hpp"

namespace gulch::ui {

// One frame of the keyboard, the gamepad and the clock. Call it inside the panel's window.
void drive_game(Workbench& workbench, PlaySession& session);

} // namespace gulch::ui
