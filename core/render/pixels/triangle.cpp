#include "core/render/pixels/triangle.hpp"

#include "core/render/pixels/kernels.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace gulch::render {
namespace {

constexpr Pixel untinted = 0xFFFFFFFF;

// A value that changes evenly over a triangle.
struct Slope {
    double at_origin = 0;
    double across = 0;
    double down = 0;

    double at(Point pixel) const { return at_origin + (pixel.x + 0.5) * across + (pixel.y + 0.5) * down; }
};

template <class ValueAt>
Slope slope_of(const std::array<Vertex, 3>& corners, double per_area, const ValueAt& value_at) {
    const PointF origin = corners[0].at, second = corners[1].at - origin, third = corners[2].at - origin;
    const double base = value_at(corners[0]);
    const double to_second = value_at(corners[1]) - base, to_third = value_at(corners[2]) - base;
    const double across = (to_second * third.y - to_third * second.y) * per_area;
    const double down = (to_third * second.x - to_second * third.x) * per_area;
    return {base - origin.x * across - origin.y * down, across, down};
}

// `share` of 256 is the second's.
Pixel mixed(Pixel first, Pixel second, Pixel share) {
    const auto pair = [&](int shift) {
        return ((first >> shift & 0xFF00FF) * (256 - share) + (second >> shift & 0xFF00FF) * share + 0x800080) &
               0xFF00FF00;
    };
    return pair(0) >> 8 | pair(8);
}

Pixel faded(Pixel pixel, Pixel opacity) {
    return mixed(0, pixel, opacity + (opacity >> 7));
}

// Most rows of lines and letters are too short for vector instructions to pay.
void blend_row(Pixel* target, std::span<const Pixel> row) {
    const Size size{static_cast<int>(row.size()), 1};
    if (size.width >= 8) return blend_pixels({target, size}, {row.data(), size});
    for (int x = 0; x < size.width; ++x)
        if (row[x] != 0) target[x] = row[x] + faded(target[x], ~row[x] >> 24);
}

Pixel tinted(Pixel pixel, Pixel tint) {
    const Pixel alpha = pixel >> 24;
    // Letters and smooth lines are white, and so only fade the tint.
    if (pixel == alpha * 0x01010101) return faded(tint, alpha);
    Pixel product = 0;
    for (int shift = 0; shift < 32; shift += 8)
        product |= ((pixel >> shift & 255) * (tint >> shift & 255) + 127) / 255 << shift;
    return product;
}

// The colours of a triangle's pixels.
class Shading {
public:
    Shading(const std::array<Vertex, 3>& corners, double per_area, const TriangleTexture& texture)
        : texture_(texture.pixels), u_(slope_of(corners, per_area, [](const Vertex& v) { return v.texel.x; })),
          v_(slope_of(corners, per_area, [](const Vertex& v) { return v.texel.y; })), tint_(corners[0].tint),
          has_gradient_(corners[1].tint != tint_ || corners[2].tint != tint_) {
        const auto shrinks = [](double u, double v) { return u * u + v * v > 1.001; };
        blurs_ = texture.blurs_when_enlarged || shrinks(u_.across, v_.across) || shrinks(u_.down, v_.down);
        for (int channel = 0; has_gradient_ && channel < 4; ++channel)
            gradient_[channel] =
                slope_of(corners, per_area, [&](const Vertex& v) { return v.tint >> (8 * channel) & 255; });
    }

    bool varies_across() const { return u_.across != 0 || v_.across != 0 || has_gradient_; }
    bool varies_down() const { return u_.down != 0 || v_.down != 0 || has_gradient_; }

    void shade(Point first, std::span<Pixel> row) const {
        if (!varies_across() && row.size() > 1) {
            shade(first, row.first(1));
            return std::fill(row.begin() + 1, row.end(), Pixel{row[0]});
        }
        sample(first, row);
        if (has_gradient_)
            for (Pixel& pixel : row)
                pixel = tinted(pixel, gradient_at({first.x++, first.y}));
        else if (tint_ != untinted)
            for (Pixel& pixel : row)
                pixel = tinted(pixel, tint_);
    }

private:
    using Fixed = std::int64_t;
    static constexpr int fraction = 24;

    static Fixed to_fixed(double value) {
        return std::abs(value) < 1e6 ? static_cast<Fixed>(value * (1 << fraction)) : 0;
    }
    static Fixed index(Fixed place, int count) { return std::clamp<Fixed>(place >> fraction, 0, count - 1); }

    Pixel texel(Fixed u, Fixed v) const {
        return texture_.pixels[index(v, texture_.size.height) * texture_.stride + index(u, texture_.size.width)];
    }

    Pixel blurred(Fixed u, Fixed v) const {
        constexpr Fixed half = 1 << (fraction - 1);
        const auto share = [](Fixed place) { return static_cast<Pixel>((place + half) >> (fraction - 8) & 255); };
        const Pixel upper = mixed(texel(u - half, v - half), texel(u + half, v - half), share(u));
        if (share(v) == 0) return upper;
        return mixed(upper, mixed(texel(u - half, v + half), texel(u + half, v + half), share(u)), share(v));
    }

    void sample(Point first, std::span<Pixel> row) const {
        const Fixed du = to_fixed(u_.across), dv = to_fixed(v_.across);
        // Without the nudge, rounding would decide between two texels whose border lies on a pixel's centre.
        constexpr Fixed nudge = 1 << (fraction - 10);
        Fixed u = to_fixed(u_.at(first)) + nudge, v = to_fixed(v_.at(first)) + nudge;
        if (blurs_ || dv != 0) {
            for (Pixel& pixel : row) {
                pixel = blurs_ ? blurred(u, v) : texel(u, v);
                u += du;
                v += dv;
            }
        } else {
            const Pixel* texels = texture_.row(static_cast<int>(index(v, texture_.size.height)));
            const int width = texture_.size.width;
            for (Pixel& pixel : row)
                pixel = texels[index(std::exchange(u, u + du), width)];
        }
    }

    Pixel gradient_at(Point pixel) const {
        Pixel tint = 0;
        for (int channel = 0; channel < 4; ++channel)
            tint |= static_cast<Pixel>(std::clamp(rounded(gradient_[channel].at(pixel)), 0, 255)) << (8 * channel);
        return tint;
    }

    ConstImageView texture_;
    Slope u_;
    Slope v_;
    Pixel tint_;
    bool has_gradient_;
    bool blurs_ = false;
    std::array<Slope, 4> gradient_;
};

// A pixel whose centre lies on an edge goes to the triangle on the right, or above, as in OpenGL.
int column_from(double x) {
    return -rounded(-x);
}

// Always taken from its upper end, so that both triangles along it find the same pixels.
struct Edge {
    PointF top;
    double lean;

    Edge(PointF upper, PointF lower) : top(upper), lean((lower.x - upper.x) / std::max(lower.y - upper.y, 1e-9)) {}
    int in_row(int y) const { return column_from(top.x + (y + 0.5 - top.y) * lean); }
};

} // namespace

void draw_triangle(const Target& target, std::array<Vertex, 3> corners, const TriangleTexture& texture) {
    std::ranges::sort(corners, {}, [](const Vertex& corner) { return corner.at.y; });
    const PointF top = corners[0].at, middle = corners[1].at, bottom = corners[2].at;
    const double area = (middle.x - top.x) * (bottom.y - top.y) - (bottom.x - top.x) * (middle.y - top.y);
    const auto [leftmost, rightmost] = std::minmax({top.x, middle.x, bottom.x});
    const Rect box = Rect::from_edges(column_from(leftmost), rounded(top.y), column_from(rightmost), rounded(bottom.y))
                         .intersected(target.area());
    if (!std::isnormal(area) || box.empty() || texture.pixels.size.empty()) return;

    const Shading shading(corners, 1 / area, texture);
    const Edge longest(top, bottom), upper(top, middle), lower(middle, bottom);
    const bool rows_differ = shading.varies_down();
    constexpr int widest = 2048;
    std::array<Pixel, widest> colours;
    for (int left = box.x; left < box.right(); left += widest) {
        const int right = std::min(box.right(), left + widest);
        if (!rows_differ) shading.shade({left, box.y}, std::span(colours).first(right - left));
        for (int y = box.y; y < box.bottom(); ++y) {
            const int one = longest.in_row(y), other = (y + 0.5 <= middle.y ? upper : lower).in_row(y);
            const int x = std::max(left, std::min(one, other)), width = std::min(right, std::max(one, other)) - x;
            if (width <= 0) continue;
            const std::span row = std::span(colours).subspan(x - left, width);
            if (rows_differ) shading.shade({x, y}, row);
            blend_row(&target.pixels.at(Point{x, y} - target.origin), row);
        }
    }
}

} // namespace gulch::render
