#include "core/formats/carts/cart.hpp"

#include "core/base/files.hpp"
#include "core/base/text.hpp"

#include <utility>

namespace gulch::carts {

Result<Cart> read_cart(std::string_view bytes) {
    if (bytes.size() > max_cart_bytes)
        return fail(formatted("this is not a PICO-8 cart: it is larger than the limit of {} MB", max_cart_bytes >> 20));
    return bytes.starts_with("\x89PNG") ? read_p8_png(bytes) : read_p8(bytes);
}

Result<Cart> load_cart(const Path& file) {
    GULCH_LET(bytes, read_file(file));
    return read_cart(bytes).transform_error(
        [&](Error error) { return Error{std::move(error.cause), file, error.line}; });
}

Result<std::string> updated_cart(const Cart& cart, const Rom& rom) {
    if (rom == cart.rom) return cart.file_bytes;
    return cart.is_picture ? updated_p8_png(cart, rom) : updated_p8(cart, rom);
}

Result<Cart> new_cart(std::string_view code, bool is_picture, const Rom& label) {
    if (!is_picture)
        return read_p8(formatted("pico-8 cartridge // http://www.pico-8.com\nversion 41\n__lua__\n{}", code));
    return new_p8_png(code, label).and_then(read_p8_png);
}

} // namespace gulch::carts
