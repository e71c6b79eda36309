#pragma once

#include "core/base/error.hpp"
#include "core/map/map.hpp"

namespace gulch {

// Decodes, on all cores, the images that the visible layers use. Returns a warning for each that is damaged.
Warnings decode_shown_images(const Map& map);

} // namespace gulch
