#pragma once

#include "core/edit/layers.hpp"

namespace gulch {

// A map with no layers and no tilesets. A hexagonal one gets sides of half its tile height.
Map new_map(Orientation orientation, Size size, Size tile_size, bool infinite = false);

} // namespace gulch
