#pragma once

// The inner loops, in vector instructions chosen at run time. Nothing here clips: a source is as large as its target.

#include "core/base/image.hpp"
#include "core/map/layer.hpp"

#include <cstdint>

namespace gulch::render {

void fill_pixels(ImageView target, Pixel colour);
void copy_pixels(ImageView target, ConstImageView source);
void blend_pixels(ImageView target, ConstImageView source);
void blend_pixels(ImageView target, ConstImageView source, BlendMode mode);
void fade_pixels(ImageView target, std::uint8_t opacity);

inline constexpr Size block_size{16, 8};

// One bit for each block in a row of up to 64.
struct BlockBits {
    std::uint64_t inked = 0;       // Some pixel is not fully transparent.
    std::uint64_t see_through = 0; // Some pixel is not opaque.
};
BlockBits classify_blocks(ConstImageView row);

} // namespace gulch::render
