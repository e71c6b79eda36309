#include "core/render/pixels/line_drawing.hpp"

#include "core/render/pixels/kernels.hpp"
#include "core/render/placement.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace gulch::render {
namespace {

struct Segment {
    PointF top;
    PointF bottom;

    double x_at(double y) const {
        return y <= top.y      ? top.x
               : y >= bottom.y ? bottom.x
                               : std::lerp(top.x, bottom.x, (y - top.y) / (bottom.y - top.y));
    }
};

std::vector<Segment> segments_near(const std::vector<Line>& lines, double top, double bottom) {
    std::vector<Segment> segments;
    for (const Line& line : lines)
        for (std::size_t index = 1; index < line.size(); ++index) {
            const auto [upper, lower] =
                std::minmax(line[index - 1], line[index], [](auto a, auto b) { return a.y < b.y; });
            if (lower.y >= top && upper.y <= bottom) segments.push_back({upper, lower});
        }
    return segments;
}

// One row of pixels on its way to the target.
class Row {
public:
    Row(const Target& target, Rect part) : target_(target), part_(part), pixels_(part.width) {}

    void fill_inside(std::span<const Segment> segments, int y, Pixel colour) {
        edges_.clear();
        for (const Segment& segment : segments)
            if (segment.top.y <= y + 0.5 && segment.bottom.y > y + 0.5)
                edges_.push_back(rounded(segment.x_at(y + 0.5)));
        std::ranges::sort(edges_);
        for (std::size_t index = 1; index < edges_.size(); index += 2) {
            const Rect run = part_.intersected(Rect::from_edges(edges_[index - 1], y, edges_[index], y + 1));
            if (run.empty()) continue;
            fill_pixels(view(run), colour);
            flush(run);
        }
    }

    // `reach` is how far from a segment a pixel's centre gets any ink.
    void stroke(std::span<const Segment> segments, int y, double reach, Colour colour) {
        runs_.clear();
        for (const Segment& segment : segments) {
            if (segment.bottom.y + reach < y + 0.5 || segment.top.y - reach > y + 0.5) continue;
            const double a = segment.x_at(y + 0.5 - reach), b = segment.x_at(y + 0.5 + reach);
            const Rect run = part_.intersected(
                Rect::from_edges(rounded(std::min(a, b) - reach), y, rounded(std::max(a, b) + reach), y + 1));
            for (int x = run.x; x < run.right(); ++x) {
                const double ink = reach - distance_to_segment({x + 0.5, y + 0.5}, segment.top, segment.bottom);
                Colour shade = colour;
                shade.alpha = static_cast<std::uint8_t>(rounded(colour.alpha * std::clamp(ink, 0., 1.)));
                pixels_[x - part_.x] = std::max(pixels_[x - part_.x], to_pixel(shade));
            }
            if (!run.empty()) runs_.push_back(run);
        }
        for (const Rect run : runs_)
            flush(run);
    }

private:
    ImageView view(Rect run) { return {&pixels_[run.x - part_.x], run.size()}; }
    void flush(Rect run) {
        blend_pixels(target_.view(run), view(run), target_.blend);
        fill_pixels(view(run), 0);
    }

    Target target_;
    Rect part_;
    std::vector<Pixel> pixels_;
    std::vector<int> edges_;
    std::vector<Rect> runs_;
};

} // namespace

Rect LineDrawing::bounds() const {
    RectF all;
    for (const Line& line : lines)
        all = all.united(bounds_of(line).grown(width / 2 + 1));
    return enclosing(all);
}

void LineDrawing::draw(const Target& target) const {
    const Rect part = bounds().intersected(target.area());
    if (part.empty()) return;
    const double reach = width / 2 + 0.5;
    const std::vector<Segment> segments = segments_near(lines, part.y - reach, part.bottom() + reach);
    Row row(target, part);
    for (int y = part.y; y < part.bottom(); ++y) {
        if (inside.alpha > 0) row.fill_inside(segments, y, to_pixel(inside));
        row.stroke(segments, y, reach, colour);
    }
}

} // namespace gulch::render
