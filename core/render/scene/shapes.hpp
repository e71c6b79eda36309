#pragma once

#include "core/render/pixels/figure.hpp"
#include "core/render/scene/stage.hpp"
#include "core/render/text/lettering.hpp"

#include <optional>

namespace gulch::render {

// Both are in the picture's pixels.
Lettering lettering_of(const Map& map, const Object& object, const LayerStyle& style);
// What shows an object that is neither a tile nor text, bottom first.
std::vector<Figure> figures_of(const Map& map, const Object& object, std::optional<Colour> layer_colour,
                               const LayerStyle& style);

} // namespace gulch::render
