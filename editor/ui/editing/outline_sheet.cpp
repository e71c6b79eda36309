#include "editor/ui/editing/outline_sheet.hpp"

#include "core/render/blit.hpp"
#include "editor/ui/probe.hpp"

#include <algorithm>
#include <cmath>

namespace gulch::ui {

void OutlineSheet::begin(const CanvasPainter& view) {
    grain_ = std::max(1.0F, px(1));
    scale_ = view.zoom / grain_;
    origin_ = (view.origin - PointF{view.min.x, view.min.y}) * (1 / grain_);
    const Size size = enclosing({0, 0, (view.max.x - view.min.x) / grain_, (view.max.y - view.min.y) / grain_}).size();
    if (size != image_.size()) image_ = Image(size);
    fill(image_.view(), 0);
}

void OutlineSheet::add_dot(PointF pixel, Colour ink) {
    const Rect dot = unit_rect(floored(origin_ + pixel * scale_)).grown(1).intersected(Rect::at({}, image_.size()));
    const Pixel value = to_pixel(ink);
    for (int y = dot.y; y < dot.bottom(); ++y)
        for (int x = dot.x; x < dot.right(); ++x)
            image_.at({x, y}) = value;
}

void OutlineSheet::add_line(std::span<const PointF> pixels, PointF offset, bool closed, Colour ink) {
    if (pixels.empty()) return;
    const Pixel value = to_pixel(ink);
    const auto place = [&](PointF pixel) { return origin_ + (pixel + offset) * scale_; };
    PointF from = place(closed ? pixels.back() : pixels.front());
    for (const PointF& pixel : pixels) {
        const PointF to = place(pixel);
        // A round outline has many corners to each pixel.
        if (std::abs(to.x - from.x) + std::abs(to.y - from.y) < 2 && &pixel != &pixels.back()) continue;
        add_segment(std::exchange(from, to), to, value);
    }
}

void OutlineSheet::add_segment(PointF from, PointF to, Pixel ink) {
    const SizeF size = to_real(image_.size());
    const PointF along = to - from;
    // The part of it, from 0 to 1, that lies on the image.
    double first = 0, last = 1;
    const auto clip = [&](double start, double step, double end) {
        if (step == 0) return;
        first = std::max(first, std::min(-start / step, (end - start) / step));
        last = std::min(last, std::max(-start / step, (end - start) / step));
    };
    clip(from.x, along.x, size.width);
    clip(from.y, along.y, size.height);
    const double length = (last - first) * std::max(std::abs(along.x), std::abs(along.y));
    if (!(length >= 0 && length <= size.width + size.height)) return;
    const int steps = static_cast<int>(length) + 1;
    const PointF step = along * ((last - first) / steps);
    PointF at = from + along * first;
    for (int index = 0; index <= steps; ++index, at += step)
        if (RectF::at({}, size).contains(at)) image_.at({static_cast<int>(at.x), static_cast<int>(at.y)}) = ink;
}

void OutlineSheet::finish() {
    inked_ = {};
    const int width = image_.size().width;
    for (int y = 0; y < image_.size().height; ++y) {
        const std::span row(image_.view().row(y), width);
        const auto blank = [](Pixel pixel) { return pixel == 0; };
        const auto left = static_cast<int>(std::ranges::find_if_not(row, blank) - row.begin());
        const auto right = static_cast<int>(row.rend() - std::find_if_not(row.rbegin(), row.rend(), blank));
        if (left < right) inked_ = inked_.united(Rect::from_edges(left, y, right, y + 1));
    }
    texture_.upload(image_.view());
}

void OutlineSheet::draw(const CanvasPainter& view) const {
    const auto at = [&](int x, int y) {
        return ImVec2{view.min.x + static_cast<float>(x * grain_), view.min.y + static_cast<float>(y * grain_)};
    };
    const ImVec2 max = at(image_.size().width, image_.size().height);
    view.list->PushClipRect(at(inked_.x, inked_.y), at(inked_.right(), inked_.bottom()), true);
    view.list->AddImage(texture_.id(), view.min, max);
    view.list->PopClipRect();
    mark("Outlines of a crowd", view.min, max);
}

} // namespace gulch::ui
