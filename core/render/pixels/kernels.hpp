#pragma once

// The inner loops, in vector instructions chosen at run time. Nothing here clips: a source is as large as its target.

#include "core/base/image.hpp"
#include "core/map/layer.hpp"

#include <cstddef>
#include <cstdint>
#include <span>

namespace gulch::render {

void fill_pixels(ImageView target, Pixel colour);
void copy_pixels(ImageView target, ConstImageView source);
void blend_pixels(ImageView target, ConstImageView source);
void blend_pixels(ImageView target, ConstImageView source, BlendMode mode);
void fade_pixels(ImageView target, std::uint8_t opacity);

// Part of some rows of an image.
struct Run {
    enum class Action { fill, copy, blend };

    Action action = Action::fill;
    int x = 0;
    int width = 0;
    const Pixel* source = nullptr; // For its first row. To fill, the colour.
    std::ptrdiff_t source_stride = 0;
};
// Does all the runs in each row before the next, which reads and writes memory in order.
void draw_runs(ImageView rows, std::span<const Run> runs);

inline constexpr Size block_size{16, 8};

// One bit for each block in a row of up to 64.
struct BlockBits {
    std::uint64_t inked = 0;       // Some pixel is not fully transparent.
    std::uint64_t see_through = 0; // Some pixel is not opaque.
};
BlockBits classify_blocks(ConstImageView row);

} // namespace gulch::render
