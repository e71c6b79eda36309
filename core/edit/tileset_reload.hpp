#pragma once

#include "core/base/error.hpp"
#include "core/map/map.hpp"

#include <cstddef>

// Following images and tilesets that changed on disk, so that the map keeps its look. The warnings tell the designer
// what was renumbered or could not follow. A function that fails leaves the map as it was.
namespace gulch {

// Opens `file` again wherever the map uses it. If it holds the same bytes, the map does not change.
Result<Warnings> reload_image(Map& map, const Path& file);

// True if a sheet's image has other columns than its file declares, or outgrew its gids.
bool has_resized_sheets(const Map& map);
// Renumbers such sheets' cells, objects, tile properties, animations and terrain sets.
Result<Warnings> follow_resized_sheets(Map& map);

// Takes a tileset that was just read from `file` in the place of Map::tilesets[index], which may be missing.
Result<Warnings> reload_tileset(Map& map, std::size_t index, const Path& file, Shared<Tileset> fresh);

} // namespace gulch
