#pragma once

#include "editor/app/document.hpp"

#include <optional>

namespace gulch::app {

// The map pixel in the middle of the canvas, while that moves layers by their parallax.
std::optional<PointF>& parallax_centre(Document& document);

// How far parallax moves the current layer, in whole pixels.
PointF current_layer_shift(Document& document);
// `map` with each layer's shift added to its offset. It is for drawing and for hitting, never for editing.
Map with_parallax(Document& document, Map map);
// The same of the document's map, but with the current layer left in place: where a tool's pointer finds the others.
Map seen_from_current_layer(Document& document);

} // namespace gulch::app
