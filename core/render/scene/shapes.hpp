#pragma once

#include "core/render/pixels/line_drawing.hpp"
#include "core/render/scene/paint_context.hpp"
#include "core/render/text/lettering.hpp"

#include <optional>

namespace gulch::render {

// Both are in the picture's pixels.
Lettering lettering_of(const Map& map, const Object& object, const LayerStyle& style);
// What shows an object that is neither a tile nor text, bottom first.
std::vector<LineDrawing> drawings_of(const Map& map, const Object& object, std::optional<Colour> layer_colour,
                               const LayerStyle& style);

} // namespace gulch::render
