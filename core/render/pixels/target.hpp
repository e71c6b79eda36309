#pragma once

#include "core/base/image.hpp"
#include "core/map/layer.hpp"

#include <cstdint>

namespace gulch::render {

// A window on a larger picture. What is drawn never depends on where the window lies, so windows join without seams.
struct Target {
    ImageView pixels;
    Point origin;
    BlendMode blend = BlendMode::normal;

    Rect area() const { return Rect::at(origin, pixels.size); }
    // `part` must lie inside area().
    ImageView view(Rect part) const { return pixels.view(part.moved(-origin)); }
};

// Halves round up. Faster than std::floor, which the oldest processors lack.
inline int rounded(double value) {
    constexpr double limit = max_coordinate;
    const double held = value > -limit ? (value < limit ? value : limit) : -limit;
    return static_cast<int>(held + (limit + 0.5)) - max_coordinate;
}

// The pixels whose centres lie in `box`. Boxes that touch give rectangles that touch.
inline Rect rounded(RectF box) {
    return Rect::from_edges(rounded(box.x), rounded(box.y), rounded(box.right()), rounded(box.bottom()));
}

inline RectF scaled(RectF box, double factor) {
    return {box.x * factor, box.y * factor, box.width * factor, box.height * factor};
}

} // namespace gulch::render
