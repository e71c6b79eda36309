#pragma once

#include "editor/app/projects.hpp"

namespace gulch::app {

// Each asks what it must and works in the background. `then` runs only once the document is safely on disk.
void save_document(Editor& editor, Document& document, std::function<void()> then = {});
void save_document_as(Editor& editor, Document& document, std::function<void()> then = {});
// The current map with its tilesets, and the current project.
void save_current(Editor& editor);
void save_all(Editor& editor);
bool has_unsaved_work(Editor& editor);

// Each asks about unsaved work first.
void close_document(Editor& editor, Document& document);
// With its maps.
void close_project(Editor& editor, OpenProject& project);
void quit(Editor& editor);
// Once the designer has quit, this waits for saves and exports. If one of them has a question, the editor stays.
bool ready_to_close(Editor& editor);

} // namespace gulch::app
