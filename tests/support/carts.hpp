#pragma once

#include "core/base/files.hpp"
#include "core/base/random.hpp"
#include "core/formats/carts/cart.hpp"
#include "core/formats/carts/sheet.hpp"
#include "tests/support/support.hpp"

#include <string>

namespace gulch::test {

inline const carts::Block rock_block{32, 33, 48, 49}, crate_block{34, 35, 50, 51};
inline constexpr Point crate_in_pocket{1, 4};

inline carts::Sprite plain_sprite(std::uint8_t colour) {
    carts::Sprite pixels{};
    pixels.fill(colour);
    return pixels;
}

// Tiles of 2 x 2 cells in slots of 4 x 16. Slot 0 holds an ammo trap under a crate, and slot 15 a floor that is off the
// grid. Rocks have flag 0 and crates flag 1.
inline carts::Rom canyon_rom() {
    carts::Rom rom;
    for (const int sprite : rock_block)
        rom.set_sprite(sprite, plain_sprite(5));
    for (const int sprite : crate_block)
        rom.set_sprite(sprite, plain_sprite(4));
    rom.set_sprite(16, plain_sprite(15));
    rom.flags(32) = 1;
    rom.flags(34) = 2;
    carts::put_block(rom, {0, 5}, 2, rock_block);
    carts::put_block(rom, {2, 5}, 2, rock_block);
    carts::put_block(rom, crate_in_pocket, 2, crate_block);
    rom.cell({121, 3}) = rom.cell({126, 8}) = 16;
    return rom;
}

inline std::string cart_with(const carts::Rom& rom, bool is_picture = false) {
    return must(carts::updated_cart(must(carts::new_cart("print(1)\n", is_picture)), rom));
}

inline carts::Rom rom_in(const Path& file) {
    return must(carts::load_cart(file)).rom;
}

// As an artist would, in the console.
template <class Change>
void change_cart(const Path& file, const Change& change) {
    const carts::Cart cart = must(carts::load_cart(file));
    carts::Rom rom = cart.rom;
    change(rom);
    must(write_file(file, must(carts::updated_cart(cart, rom))));
}

inline void scramble(carts::Rom& rom, Random& random, int bytes) {
    for (int count = 0; count < bytes; ++count)
        rom.bytes[random.below(carts::Rom::size)] = static_cast<std::uint8_t>(random.below(256));
}

} // namespace gulch::test
