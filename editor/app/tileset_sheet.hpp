#pragma once

#include "core/map/map.hpp"

// A tileset that is opened alone is held in a map that shows each of its tiles once.
namespace gulch::app {

Map sheet_map(MapTileset tileset);
// After its tileset has changed.
void lay_out_sheet(Map& map);

} // namespace gulch::app
