#pragma once

#include "editor/ui/workbench.hpp"

namespace gulch::ui {

// Asks how to cut a cart, and opens it as a new map.
void open_cart(Workbench& workbench, const Path& file);

} // namespace gulch::ui
