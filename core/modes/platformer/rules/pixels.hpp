#pragma once

#include "core/base/geometry.hpp"

#include <span>
#include <vector>

// Sets of pixels, as boxes. A shape holds the pixels whose middles it covers.
namespace gulch::platformer {

using Boxes = std::vector<Rect>;

// Each keeps to the pixels of `clip`.
void add_polygon(Boxes& boxes, std::span<const PointF> corners, Rect clip);
// One pixel thick.
void add_polyline(Boxes& boxes, std::span<const PointF> points, Rect clip);
bool crosses_itself(std::span<const PointF> corners);

// As few boxes that do not overlap, each as tall as it can be, without the pixels of `holes`.
Boxes joined(const Boxes& boxes, const Boxes& holes = {});

} // namespace gulch::platformer
