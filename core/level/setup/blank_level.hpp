#pragma once

#include "core/base/error.hpp"
#include "core/map/map.hpp"

// Maps with a mode and one empty tile layer, but no tileset: all that is missing is the designer's own art.
namespace gulch::setup {

// With a start at the bottom left and an exit at the bottom right, above two rows of room for the ground.
Result<Map> blank_platformer(Size cells, Size tile);
// With six empty regions.
Result<Map> blank_canyon(Size tile);

} // namespace gulch::setup
