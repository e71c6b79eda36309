#include "core/formats/carts/rom.hpp"

namespace gulch::carts {
namespace {

constexpr int bytes_in_sheet_row = sheet_side / 2;

// Of the byte that holds a sprite's pixel `index` and its neighbour.
int pixel_address(int number, int index) {
    const Point pixel = corner_of_sprite(number) + Point{index % sprite_side, index / sprite_side};
    return pixel.y * bytes_in_sheet_row + pixel.x / 2;
}

} // namespace

int Rom::address_of(Point cell) {
    return (cell.y < upper_map.height ? map_start : 0) + cell.y * whole_map.width + cell.x;
}

Point Rom::cell_at(int address) {
    const int index = address % map_start;
    return {index % whole_map.width, index / whole_map.width};
}

int Rom::sprite_at(int address) {
    return address / bytes_in_sheet_row / sprite_side * sheet_columns + address % bytes_in_sheet_row * 2 / sprite_side;
}

Sprite Rom::sprite(int number) const {
    Sprite pixels{};
    for (int index = 0; index < std::ssize(pixels); ++index)
        pixels[index] = bytes[pixel_address(number, index)] >> (index % 2 * 4) & 15;
    return pixels;
}

void Rom::set_sprite(int number, const Sprite& pixels) {
    for (int index = 0; index < std::ssize(pixels); index += 2)
        bytes[pixel_address(number, index)] = static_cast<std::uint8_t>(pixels[index] | pixels[index + 1] << 4);
}

} // namespace gulch::carts
