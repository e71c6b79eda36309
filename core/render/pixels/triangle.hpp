#pragma once

#include "core/render/pixels/target.hpp"

#include <array>

namespace gulch::render {

struct Vertex {
    PointF at;
    PointF texel; // In the texture's pixels.
    Pixel tint = 0xFFFFFFFF;
};

// A texture is always blurred where it shrinks, and its edge pixels repeat beyond it.
struct TriangleTexture {
    ConstImageView pixels;
    bool blurs_when_enlarged = false;
};

// Blends the pixels whose centres it covers, as a GPU does: triangles that share an edge leave no gap or overlap.
void draw_triangle(const Target& target, std::array<Vertex, 3> corners, const TriangleTexture& texture);

} // namespace gulch::render
