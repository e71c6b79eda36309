#pragma once

#include "editor/app/editor.hpp"

namespace gulch::app {

// Opens an untitled level. In a project it has the tilesets, tile layers and physics of the project's other levels;
// elsewhere it is the mode's starter.
void new_level(Editor& editor, Mode mode);

} // namespace gulch::app
