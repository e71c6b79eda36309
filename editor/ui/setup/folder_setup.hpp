#pragma once

#include "core/level/setup/setup.hpp"
#include "editor/ui/workbench.hpp"

namespace gulch::ui {

// Sets up the maps in the background, checks them, and lists their verdicts.
void set_up_files(Workbench& workbench, const std::vector<Path>& files, const setup::Setup& choices);

} // namespace gulch::ui
