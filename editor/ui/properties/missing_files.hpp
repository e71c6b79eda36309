#pragma once

#include "core/formats/tiled/dependencies.hpp"
#include "editor/ui/workbench.hpp"

namespace gulch::ui {

// Asks where a missing file is now, and points the map there as one undo step.
void locate(Editor& editor, Document& document, const Dependency& missing);

} // namespace gulch::ui
