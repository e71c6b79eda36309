#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace gulch {

// Straight alpha, as files and people give it.
struct Colour {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 255;

    friend constexpr bool operator==(Colour, Colour) = default;
};

// 0xAARRGGBB with the colour multiplied by alpha, as images hold it.
using Pixel = std::uint32_t;

constexpr Colour rgb(std::uint32_t bits, std::uint8_t alpha = 255) {
    return {static_cast<std::uint8_t>(bits >> 16), static_cast<std::uint8_t>(bits >> 8),
            static_cast<std::uint8_t>(bits), alpha};
}

constexpr Pixel to_pixel(Colour colour) {
    const auto scaled = [&](Pixel channel) { return (channel * colour.alpha + 127) / 255; };
    return Pixel{colour.alpha} << 24 | scaled(colour.red) << 16 | scaled(colour.green) << 8 | scaled(colour.blue);
}

constexpr Colour to_colour(Pixel pixel) {
    const Pixel alpha = pixel >> 24;
    if (alpha == 0) return {0, 0, 0, 0};
    const auto channel = [&](int shift) {
        return static_cast<std::uint8_t>((((pixel >> shift) & 255) * 255 + alpha / 2) / alpha);
    };
    return {channel(16), channel(8), channel(0), static_cast<std::uint8_t>(alpha)};
}

// #RGB, #RRGGBB or #AARRGGBB; the # is optional.
std::optional<Colour> parse_colour(std::string_view text);
// "#rrggbb" if opaque, else "#aarrggbb".
std::string to_hex(Colour colour);
std::string to_hex_with_alpha(Colour colour);

} // namespace gulch
