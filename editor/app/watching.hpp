#pragma once

#include "editor/app/editor.hpp"

namespace gulch::app {

// Reloads the images, tilesets and maps that other programs change. With unsaved edits, it asks.
void watch_files(Editor& editor);

// Reads the document's file again, as one undo step.
void reload_document(Editor& editor, Document& document);

} // namespace gulch::app
