#pragma once

#include "core/base/error.hpp"
#include "core/formats/carts/rom.hpp"

#include <cstddef>
#include <string>
#include <string_view>

namespace gulch::carts {

inline constexpr std::size_t max_cart_bytes = std::size_t{16} << 20;

// A PICO-8 cart, as text (.p8) or as a picture (.p8.png).
struct Cart {
    std::string file_bytes;
    Rom rom;
    std::string code; // Empty in a picture that stores it compressed.
    bool is_picture = false;
};

// The bytes decide which of the two it is. Errors carry a line but no file.
Result<Cart> read_cart(std::string_view bytes);
Result<Cart> load_cart(const Path& file);
// The cart's file with `rom` in it. All that does not differ keeps its bytes.
Result<std::string> updated_cart(const Cart& cart, const Rom& rom);
// A cart with nothing but code.
Result<Cart> new_cart(std::string_view code, bool is_picture, const Rom& label = {});

// The two kinds of file.
Result<Cart> read_p8(std::string_view text);
std::string updated_p8(const Cart& cart, const Rom& rom);
Result<Cart> read_p8_png(std::string_view bytes);
Result<std::string> updated_p8_png(const Cart& cart, const Rom& rom);
// Its label shows the sprites of `label`.
Result<std::string> new_p8_png(std::string_view code, const Rom& label);

} // namespace gulch::carts
