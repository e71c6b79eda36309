#pragma once

#include "editor/app/editor.hpp"

namespace gulch::app {

// Notes the open project and files, the current one and their views in the settings.
void remember_session(Editor& editor);
// Opens them again, in order. Files that are gone are left out.
void restore_session(Editor& editor);
// Their tabs come in this order, whichever is read first.
void open_files(Editor& editor, std::vector<Path> files);

} // namespace gulch::app
