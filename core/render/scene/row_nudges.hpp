#pragma once

#include "core/map/map.hpp"

#include <array>

namespace gulch::render {

// True for isometric cells of odd size, of which every second row begins between two pixels.
bool has_half_pixels(const Map& map);

// What Tiled's picture of a layer adds to the place of a cell with an even x + y, and with an odd one: up to a pixel.
using RowNudges = std::array<PointF, 2>;
RowNudges row_nudges(const Map& map, const CellGrid& cells);

} // namespace gulch::render
