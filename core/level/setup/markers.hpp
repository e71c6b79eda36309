#pragma once

#include "core/level/kinds.hpp"

// Placing a level's start and exit. Each fails, and changes nothing, on a cell outside a finite map.
namespace gulch::setup {

// Afterwards this is the only start. A start object, such as the game's own player, is moved there.
Result<> place_start(Map& map, Point cell);
// Moves the exit that was placed so before, or else adds one. Exits that come from tiles or other objects stay.
Result<> place_exit(Map& map, Point cell);

} // namespace gulch::setup
