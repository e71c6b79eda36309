#pragma once

#include "core/render/pixels/target.hpp"

#include <vector>

namespace gulch::render {

using Line = std::vector<PointF>;

// Smooth lines with round ends. Where they cross, they are no darker.
struct LineDrawing {
    std::vector<Line> lines;
    double width = 1;
    Colour colour;
    Colour inside{0, 0, 0, 0}; // For lines that end where they begin.

    Rect bounds() const;
    void draw(const Target& target) const;
};

} // namespace gulch::render
