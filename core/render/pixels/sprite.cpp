#include "core/render/pixels/sprite.hpp"

#include "core/render/pixels/kernels.hpp"
#include "core/render/placement.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace gulch::render {
namespace {

Rect ink_of(ConstImageView image) {
    Rect ink;
    for (int y = 0; y < image.size.height; ++y) {
        const Pixel* row = image.row(y);
        int left = 0, right = image.size.width;
        while (left < right && row[left] == 0)
            ++left;
        while (left < right && row[right - 1] == 0)
            --right;
        ink = ink.united(Rect::from_edges(left, y, right, y + 1));
    }
    return ink.empty() ? Rect{} : ink;
}

bool is_opaque(ConstImageView image) {
    Pixel all = 0xFF000000;
    for (int y = 0; y < image.size.height && all == 0xFF000000; ++y)
        for (int x = 0; x < image.size.width; ++x)
            all &= image.at({x, y});
    return all == 0xFF000000;
}

// Tiled lays the tint over black and white alike where a pixel is translucent, and so do we.
Pixel tinted(Pixel pixel, Colour tint) {
    const Pixel alpha = pixel >> 24;
    const auto channel = [&](int shift, Pixel factor) {
        return static_cast<std::uint8_t>(((((pixel >> shift) & 255) + 255 - alpha) * factor + 127) / 255);
    };
    return to_pixel(
        {channel(16, tint.red), channel(8, tint.green), channel(0, tint.blue), static_cast<std::uint8_t>(alpha)});
}

// A place in the source, in 1/65536 of a pixel from the centre of its first pixel.
using Fixed = BasicPoint<std::int64_t>;
constexpr int fixed_bits = 16;
constexpr std::int64_t fixed_half = 1 << (fixed_bits - 1);

Fixed to_fixed(PointF p, double limit) {
    const auto convert = [&](double value) {
        return std::isnan(value) ? 0 : static_cast<std::int64_t>(std::clamp(value, -limit, limit) * (1 << fixed_bits));
    };
    return {convert(p.x), convert(p.y)};
}

// Two channels, each in a half of its own.
using Pair = std::uint64_t;

Pair pair_of(Pixel pixel) {
    return (pixel & 0xFF) | Pair{pixel & 0xFF0000} << 16;
}

// `share` of 65536 comes from `b`.
Pair mixed(Pair a, Pair b, Pair share) {
    return a * (65536 - share) + b * share;
}

Pixel sample(ConstImageView image, Fixed at) {
    const auto held = [](std::int64_t value, int size) { return std::clamp<std::int64_t>(value, 0, size - 1); };
    const std::int64_t x = at.x >> fixed_bits, y = at.y >> fixed_bits;
    const std::int64_t left = held(x, image.size.width), right = held(x + 1, image.size.width);
    const Pixel *top = image.row(held(y, image.size.height)), *bottom = image.row(held(y + 1, image.size.height));
    if (top[left] == top[right] && top[left] == bottom[left] && top[left] == bottom[right]) return top[left];
    Pixel result = 0;
    for (const int shift : {0, 8}) {
        const auto column = [&](std::int64_t index) {
            return mixed(pair_of(top[index] >> shift), pair_of(bottom[index] >> shift), at.y & 0xFFFF) >> 8 &
                   0xFFFF0000FFFF;
        };
        const Pair pair = (mixed(column(left), column(right), at.x & 0xFFFF) + 0x80000000800000) >> 24;
        result |= static_cast<Pixel>((pair & 0xFF) | (pair >> 16 & 0xFF0000)) << shift;
    }
    return result;
}

bool is_inside(Size size, Fixed at) {
    const Fixed pixel{(at.x + fixed_half) >> fixed_bits, (at.y + fixed_half) >> fixed_bits};
    return pixel.x >= 0 && pixel.y >= 0 && pixel.x < size.width && pixel.y < size.height;
}

} // namespace

std::uint8_t to_opacity(double share) {
    return static_cast<std::uint8_t>(floor_to_int(std::clamp(share, 0., 1.) * 256) * 255 / 256);
}

Image with_look(Image image, Look look) {
    if (look.tint != Look{}.tint)
        for (Pixel& pixel : image.pixels())
            pixel = tinted(pixel, look.tint);
    for (const std::uint8_t opacity : {look.tint.alpha, look.opacity})
        if (opacity != 255) fade_pixels(image.view(), opacity);
    return image;
}

Sprite::Sprite(std::shared_ptr<const Image> image)
    : owner_(std::move(image)), pixels_(owner_->view()), ink_(ink_of(pixels_)), opaque_(is_opaque(pixels_.view(ink_))) {
}

void Sprite::draw(const Target& target, Point at) const {
    const Rect part = ink_.moved(at).intersected(target.area());
    if (part.empty()) return;
    const ConstImageView source = pixels_.view(part.moved(-at));
    if (target.blend != BlendMode::normal)
        blend_pixels(target.view(part), source, target.blend);
    else if (opaque_)
        copy_pixels(target.view(part), source);
    else
        blend_pixels(target.view(part), source);
}

void Sprite::draw(const Target& target, RectF box, double degrees) const {
    const Rect bounds = turned_bounds(box, degrees), part = bounds.intersected(target.area());
    if (part.empty() || ink_.empty()) return;
    const auto in_source = [&](PointF step) {
        const PointF upright = rotated(step, -degrees);
        return PointF{upright.x * size().width / box.width, upright.y * size().height / box.height};
    };
    const PointF middle = to_real(Point{size().width - 1, size().height - 1}) * 0.5;
    const Fixed step = to_fixed(in_source({1, 0}), 1 << 14);
    const bool slanted = std::fmod(degrees, 90) != 0;
    std::array<Pixel, 256> samples;
    for (int y = part.y; y < part.bottom(); ++y) {
        const PointF first = middle + in_source(PointF{bounds.x + 0.5, y + 0.5} - box.centre());
        Fixed at = to_fixed(first, max_coordinate) + step * (part.x - bounds.x);
        for (int x = part.x; x < part.right(); x += samples.size()) {
            const int count = std::min<int>(samples.size(), part.right() - x);
            for (int index = 0; index < count; ++index, at += step)
                samples[index] = slanted && !is_inside(size(), at) ? 0 : sample(pixels_, at);
            blend_pixels(target.view({x, y, count, 1}), {samples.data(), {count, 1}, count}, target.blend);
        }
    }
}

Rect turned_bounds(RectF box, double degrees) {
    if (degrees == 0) return rounded(box);
    const PointF a = rotated({box.width / 2, 0}, degrees), b = rotated({0, box.height / 2}, degrees);
    const PointF reach{std::abs(a.x) + std::abs(b.x), std::abs(a.y) + std::abs(b.y)};
    return rounded(RectF::at(box.centre() - reach, {2 * reach.x, 2 * reach.y}));
}

} // namespace gulch::render
