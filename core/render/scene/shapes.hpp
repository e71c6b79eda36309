#pragma once

#include "core/render/pixels/figure.hpp"
#include "core/render/scene/stage.hpp"

#include <optional>

namespace gulch::render {

// What shows an object that is not a tile, bottom first, in the picture's pixels.
std::vector<Figure> figures_of(const Map& map, const Object& object, std::optional<Colour> layer_colour,
                               const LayerStyle& style);

} // namespace gulch::render
