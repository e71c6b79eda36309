#pragma once

#include "editor/ui/workbench.hpp"

namespace gulch::ui {

// Asks for the name, the key and the variations of the stamp that is kept in `file`.
void edit_stamp(Workbench& workbench, const Path& file);
// The banner of a tab in which a variation is painted on. It keeps the stamp up to date.
void draw_stamp_banner(Editor& editor, Document& document);

} // namespace gulch::ui
