#include "core/formats/carts/pixels.hpp"

#include <algorithm>

namespace gulch::carts {
namespace {

// The eye minds green most and blue least.
int distance(Colour a, Colour b) {
    const int red = a.red - b.red, green = a.green - b.green, blue = a.blue - b.blue;
    return 3 * red * red + 4 * green * green + 2 * blue * blue;
}

Point place_of(int index) {
    return {index % sprite_side, index / sprite_side};
}

} // namespace

Quantised quantise(ConstImageView image, Point corner, std::span<const Colour> palette) {
    Quantised result;
    for (int index = 0; index < std::ssize(result.pixels); ++index) {
        const Colour colour = to_colour(image.at(corner + place_of(index)));
        if (colour.alpha < 128) {
            result.exact &= colour.alpha == 0;
            continue;
        }
        const auto nearest = std::ranges::min_element(palette, {}, [&](Colour own) { return distance(own, colour); });
        result.pixels[index] = static_cast<std::uint8_t>(nearest - palette.begin());
        result.exact &= *nearest == colour;
    }
    return result;
}

void draw_sprite(ImageView image, Point corner, const Sprite& pixels) {
    for (int index = 0; index < std::ssize(pixels); ++index)
        image.at(corner + place_of(index)) = pixels[index] == 0 ? 0 : to_pixel(pico8_palette[pixels[index]]);
}

} // namespace gulch::carts
