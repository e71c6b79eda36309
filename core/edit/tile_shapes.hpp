#pragma once

#include "core/map/tileset.hpp"

#include <vector>

// A tile's collision shapes.
namespace gulch {

using TileShapes = std::vector<Shared<Object>>;

// Slopes rise to the right, but for `slope_down`. The two gentle ones make one slope of two tiles.
enum class ShapePreset { slope_up, slope_down, gentle_low, gentle_high, lower_half, upper_half, pixels, none };

// `pixels` holds exactly those that are at least half opaque.
TileShapes shapes_for(const Tileset& tileset, TileId id, ShapePreset preset);

// Of its picture, which is the frame of its shapes.
Size size_of_tile(const Tileset& tileset, TileId id);
TileShapes shapes_of(const Tileset& tileset, TileId id);
void set_shapes(Tileset& tileset, TileId id, TileShapes shapes);

} // namespace gulch
