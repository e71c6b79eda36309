#pragma once

#include "editor/ui/canvas_painter.hpp"
#include "editor/ui/texture.hpp"

#include <span>

namespace gulch::ui {

// Thin outlines on one picture as large as the view. Thousands of them cost far less that way than as triangles.
class OutlineSheet {
public:
    void begin(const CanvasPainter& view);
    // Both take map pixels.
    void add_dot(PointF pixel, Colour ink);
    void add_line(std::span<const PointF> pixels, PointF offset, bool closed, Colour ink);
    void finish();
    // On screen. What is smaller shows better as a dot.
    double least_extent() const { return 8 * grain_; }

    void draw(const CanvasPainter& view) const;

private:
    void add_segment(PointF from, PointF to, Pixel ink);

    Image image_;
    Texture texture_;
    Rect inked_;    // Only this part is drawn: without a GPU, every pixel costs.
    PointF origin_; // Where map pixel (0, 0) is in the image.
    double scale_ = 1;
    double grain_ = 1; // Screen pixels to one of the image.
};

} // namespace gulch::ui
