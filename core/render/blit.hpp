#pragma once

// Drawing into images. Everything is clipped to the target, and nothing that takes a target allocates.

#include "core/base/image.hpp"
#include "core/map/map.hpp"

#include <cstdint>

namespace gulch {

void fill(ImageView target, Pixel colour);
// Lays a colour over the whole target.
void blend(ImageView target, Pixel colour);

// `at` is where the source's top left corner lands.
void copy(ImageView target, Point at, ConstImageView source);

struct BlendOptions {
    std::uint32_t flips = 0; // Gid::flip_horizontal and the like.
    std::uint8_t opacity = 255;
};
void blend(ImageView target, Point at, ConstImageView source, BlendOptions options = {});

// A tile's pixels in its tileset. Empty if the tile or its image is missing.
ConstImageView tile_pixels(const Tileset& tileset, TileId id);
// Blends one tile, flipped and animated, as on an orthogonal map whose cell has its top left corner at `at`.
void draw_tile(ImageView target, Point at, const Map& map, Gid gid, std::int64_t time_ms = 0);

Image flipped(ConstImageView source, std::uint32_t flips);
// Each new pixel is the mean of those it covers, so shrinking is smooth and enlarging keeps hard edges.
Image resized(ConstImageView source, Size size);

} // namespace gulch
