#pragma once

#include "core/base/colour.hpp"
#include "core/base/geometry.hpp"

#include <array>
#include <cstdint>
#include <vector>

namespace gulch::carts {

using Bytes = std::vector<std::uint8_t>;

inline constexpr int sprite_side = 8;
inline constexpr int sprite_count = 256;
inline constexpr int sheet_columns = 16;
inline constexpr int sheet_side = sheet_columns * sprite_side;
inline constexpr Size upper_map{128, 32};
inline constexpr Size whole_map{128, 64};
inline constexpr Size tic_map{240, 136};

// Colour numbers, row by row.
using Sprite = std::array<std::uint8_t, sprite_side * sprite_side>;

// The part of a PICO-8 cart that holds sprites, map and flags, laid out as in the console's memory.
struct Rom {
    static constexpr int shared_start = 0x1000; // Sprites 128 to 255, which are also map rows 32 to 63.
    static constexpr int map_start = 0x2000;
    static constexpr int flags_start = 0x3000;
    static constexpr int size = 0x3100;

    Bytes bytes = Bytes(size);

    static int address_of(Point cell);
    // For an address from shared_start up to flags_start.
    static Point cell_at(int address);
    // For an address below map_start.
    static int sprite_at(int address);

    std::uint8_t& cell(Point at) { return bytes[address_of(at)]; }
    std::uint8_t cell(Point at) const { return bytes[address_of(at)]; }
    std::uint8_t& flags(int number) { return bytes[flags_start + number]; }
    std::uint8_t flags(int number) const { return bytes[flags_start + number]; }
    Sprite sprite(int number) const;
    void set_sprite(int number, const Sprite& pixels);

    friend bool operator==(const Rom&, const Rom&) = default;
};

// A sprite's first pixel on the sheet.
constexpr Point corner_of_sprite(int number) {
    return Point{number % sheet_columns, number / sheet_columns} * sprite_side;
}

inline constexpr std::array<Colour, 16> pico8_palette{rgb(0x000000), rgb(0x1D2B53), rgb(0x7E2553), rgb(0x008751),
                                                      rgb(0xAB5236), rgb(0x5F574F), rgb(0xC2C3C7), rgb(0xFFF1E8),
                                                      rgb(0xFF004D), rgb(0xFFA300), rgb(0xFFEC27), rgb(0x00E436),
                                                      rgb(0x29ADFF), rgb(0x83769C), rgb(0xFF77A8), rgb(0xFFCCAA)};

} // namespace gulch::carts
