#pragma once

#include "editor/app/editor.hpp"

namespace gulch::app {

// Reloads the images, tilesets and maps that other programs change. With unsaved edits, it asks.
void watch_files(Editor& editor);

// Reads the document's file again, as one undo step. With unsaved edits, it asks.
void ask_to_reload(Editor& editor, Document& document);

} // namespace gulch::app
