#pragma once

#include "core/edit/terrain/palette.hpp"
#include "editor/tools/tools.hpp"

namespace gulch::tools {

inline constexpr int max_terrain_brush = 32;

// What the terrain brush paints: a terrain of one of the picked tileset's sets.
struct TerrainBrush {
    std::size_t set = 0;
    terrain::ColourId colour = 1;
    bool erases = false;
    int size = 1;
};
// Brought back within what the tileset has, where that is possible.
TerrainBrush& terrain_brush(Document& document);
// Null if the picked tileset has none.
const WangSet* terrain_set(Document& document);

std::shared_ptr<Tool> make_terrain_tool();

} // namespace gulch::tools
