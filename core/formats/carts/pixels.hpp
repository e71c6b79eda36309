#pragma once

#include "core/base/image.hpp"
#include "core/formats/carts/rom.hpp"

#include <span>

namespace gulch::carts {

struct Quantised {
    Sprite pixels{};
    bool exact = true; // Every pixel was clear or had a colour of the palette.
};
// The nearest colours for the 8 x 8 pixels at `corner`. What is mostly transparent becomes colour 0.
Quantised quantise(ConstImageView image, Point corner, std::span<const Colour> palette = pico8_palette);

// Colour 0 becomes transparent, as the console draws it.
void draw_sprite(ImageView image, Point corner, const Sprite& pixels);

} // namespace gulch::carts
