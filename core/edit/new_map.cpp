#include "core/edit/new_map.hpp"

namespace gulch {

Map new_map(Orientation orientation, Size size, Size tile_size, bool infinite) {
    return {.orientation = orientation,
            .size = size,
            .tile_size = tile_size,
            .infinite = infinite,
            .hex_side = orientation == Orientation::hexagonal ? tile_size.height / 2 : 0};
}

} // namespace gulch
