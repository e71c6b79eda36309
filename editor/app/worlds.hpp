#pragma once

#include "core/formats/tiled/world_file.hpp"
#include "editor/app/editor.hpp"

#include <span>

namespace gulch::app {

struct OpenWorld {
    WorldFile content;          // As its file last was.
    std::vector<WorldMap> maps; // With those that its patterns match.
    std::optional<FileStamp> stamp;
    // What `content.maps` was before each change, and before each undo. The latest is last.
    std::vector<std::vector<WorldMap>> past;
    std::vector<std::vector<WorldMap>> future;

    std::string name() const { return to_utf8(content.file.filename()); }
    // Null if that map is not in it.
    const WorldMap* find(const Path& map) const;
    // Why that map of it can be neither moved nor removed. Empty if it can.
    std::string why_fixed(const Path& map) const;
};

// The world that holds the map, or null. Those beside the map or in its project are looked for in the background.
OpenWorld* world_of(Editor& editor, const Document& document);
// Null if it has not been opened or found.
OpenWorld* find_world(Editor& editor, const Path& file);
std::vector<Path> known_worlds(Editor& editor);
// It goes before any other world that has the same maps. Null, with an alert, if it cannot be read.
OpenWorld* open_world(Editor& editor, const Path& file);

// Each of these saves the world at once.
void make_world(Editor& editor, const Path& file, const Document& first);
// To the right of all the others.
void add_to_world(Editor& editor, OpenWorld& world, const Document& document);
void remove_from_world(Editor& editor, OpenWorld& world, const Path& map);
void move_in_world(Editor& editor, OpenWorld& world, const Path& map, Rect area);
void undo_world(Editor& editor, OpenWorld& world);
void redo_world(Editor& editor, OpenWorld& world);

// Reloads the worlds that other programs change, and finds new ones.
void watch_worlds(Editor& editor);

} // namespace gulch::app
