#pragma once

#include "editor/app/editor.hpp"

// A tileset's file is one document. Every open map that uses it holds the same value, and knows the same of the disk.
// An edit is a step in the history of the map in which it was made, and amends the histories of the others.
namespace gulch::app {

// Null unless the map has that file's tileset.
const MapTileset* tileset_from(const Map& map, const Path& file);
// The other open documents that have it.
std::vector<Document*> sharers_of(const Editor& editor, const Document& document, const Path& file);

// Hands the tileset, as `source` has it, to the others.
void share_tileset(Editor& editor, Document& source, const Path& file);
// For a map that was just read: takes the tilesets that are open already, with their unsaved edits.
void join_tilesets(Editor& editor, Document& document);
// After an edit, undo or redo: shares the tilesets that differ from `before`, and joins those that are new.
void share_edits(Editor& editor, Document& source, const Map& before);

// Whether it has unsaved edits that no other open document holds.
bool holds_only_copy(const Editor& editor, const Document& document);

} // namespace gulch::app
