#pragma once

#include "editor/app/editor.hpp"

namespace gulch::app {

// Opening, saving, closing, undo and moving between tabs.
void add_basic_actions(Editor& editor);

} // namespace gulch::app
