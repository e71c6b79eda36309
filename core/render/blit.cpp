#include "core/render/blit.hpp"

#include "core/render/animation.hpp"
#include "core/render/pixels/kernels.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

namespace gulch {
namespace {

// An image seen through a gid's flips.
struct Flipped {
    const Pixel* first;
    Size size;
    std::ptrdiff_t across = 1;
    std::ptrdiff_t down;

    Flipped(ConstImageView image, std::uint32_t flips) : first(image.pixels), size(image.size), down(image.stride) {
        if (size.empty()) return;
        if (flips & Gid::flip_diagonal) {
            std::swap(size.width, size.height);
            std::swap(across, down);
        }
        if (flips & Gid::flip_horizontal) first += (size.width - 1) * std::exchange(across, -across);
        if (flips & Gid::flip_vertical) first += (size.height - 1) * std::exchange(down, -down);
    }
    Pixel at(Point p) const { return first[p.x * across + p.y * down]; }
};

// Blends colour_at(pixel of the target) over `part`, a piece of a row at a time.
template <class ColourAt>
void blend_each(ImageView target, Rect part, std::uint8_t opacity, const ColourAt& colour_at) {
    std::array<Pixel, 256> colours;
    for (int y = part.y; y < part.bottom(); ++y)
        for (int x = part.x; x < part.right(); x += colours.size()) {
            const ImageView piece{colours.data(), {std::min<int>(colours.size(), part.right() - x), 1}};
            for (int index = 0; index < piece.size.width; ++index)
                colours[index] = colour_at(Point{x + index, y});
            if (opacity != 255) render::fade_pixels(piece, opacity);
            render::blend_pixels(target.view(Rect::at({x, y}, piece.size)), piece);
        }
}

struct Span {
    int from;
    int to;
};

// The source pixels that pixel `index` of `count` stands for.
Span covered(int index, int count, int source_count) {
    const auto edge = [&](std::int64_t at) { return static_cast<int>(at * source_count / count); };
    if (count <= source_count) return {edge(index), edge(index + 1)};
    const int nearest = static_cast<int>((2 * std::int64_t{index} + 1) * source_count / count / 2);
    return {nearest, nearest + 1};
}

Pixel mean_of(ConstImageView image) {
    std::array<std::uint64_t, 4> sums{};
    for (int y = 0; y < image.size.height; ++y)
        for (int x = 0; x < image.size.width; ++x)
            for (int channel = 0; channel < 4; ++channel)
                sums[channel] += image.at({x, y}) >> (8 * channel) & 255;
    const double share = 1. / static_cast<double>(area(image.size));
    Pixel mean = 0;
    for (int channel = 0; channel < 4; ++channel)
        mean |= static_cast<Pixel>(static_cast<double>(2 * sums[channel]) * share + 1) / 2 << (8 * channel);
    return mean;
}

} // namespace

void fill(ImageView target, Pixel colour) {
    if (!target.size.empty()) render::fill_pixels(target, colour);
}

void blend(ImageView target, Pixel colour) {
    blend_each(target, target.bounds(), 255, [&](Point) { return colour; });
}

void copy(ImageView target, Point at, ConstImageView source) {
    const Rect part = target.bounds().intersected(Rect::at(at, source.size));
    if (!part.empty()) render::copy_pixels(target.view(part), source.view(part.moved(-at)));
}

void blend(ImageView target, Point at, ConstImageView source, BlendOptions options) {
    const Flipped seen(source, options.flips);
    const Rect part = target.bounds().intersected(Rect::at(at, seen.size));
    if (part.empty()) return;
    if (options.flips == 0 && options.opacity == 255)
        render::blend_pixels(target.view(part), source.view(part.moved(-at)));
    else
        blend_each(target, part, options.opacity, [&](Point p) { return seen.at(p - at); });
}

ConstImageView tile_pixels(const Tileset& tileset, TileId id) {
    const TileSource source = tileset.source_of(id);
    if (!source.picture || !source.picture->image()) return {};
    const Image& image = *source.picture->image();
    return image.view().view(source.area.intersected(image.bounds()));
}

void draw_tile(ImageView target, Point at, const Map& map, Gid gid, std::int64_t time_ms) {
    const TileRef tile = resolve(map, gid);
    if (!tile.owner) return;
    const Tileset& tileset = *tile.owner->tileset;
    const ConstImageView pixels = tile_pixels(tileset, animated_tile(tileset, tile.id, time_ms));
    const Point rise{0, Flipped(pixels, gid.flags()).size.height - map.tile_size.height};
    blend(target, at + tileset.tile_offset - rise, pixels, {.flips = gid.flags()});
}

Image flipped(ConstImageView source, std::uint32_t flips) {
    const Flipped seen(source, flips);
    Image image(seen.size);
    for (int y = 0; y < seen.size.height; ++y)
        for (int x = 0; x < seen.size.width; ++x)
            image.at({x, y}) = seen.at({x, y});
    return image;
}

Image resized(ConstImageView source, Size size) {
    Image image(size);
    if (source.size.empty() || size.empty()) return image;
    std::vector<Span> columns;
    columns.reserve(size.width);
    for (int x = 0; x < size.width; ++x)
        columns.push_back(covered(x, size.width, source.size.width));
    for (int y = 0; y < size.height; ++y) {
        const Span rows = covered(y, size.height, source.size.height);
        for (int x = 0; x < size.width; ++x) {
            const Rect part = Rect::from_edges(columns[x].from, rows.from, columns[x].to, rows.to);
            image.at({x, y}) = area(part.size()) == 1 ? source.at(part.origin()) : mean_of(source.view(part));
        }
    }
    return image;
}

} // namespace gulch
