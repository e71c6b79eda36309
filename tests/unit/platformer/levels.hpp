#pragma once

#include "core/base/random.hpp"
#include "core/modes/platformer/rules/level.hpp"

#include <string>
#include <vector>

namespace gulch::test {

// '#' is solid, '=' a platform, '^' a hazard, 'S' the start and 'E' an exit. The tiles are numbered in that order.
using Drawing = std::vector<std::string>;
Map platformer_map(const Drawing& rows, int tile_pixels = 16);
platformer::Level platformer_level(const Drawing& rows);

// A small level with coarse physics, so that a search state by state is quick.
// With `speeds`, top speed takes that many ticks.
platformer::Level random_level(Random& random, int speeds = 0);

} // namespace gulch::test
