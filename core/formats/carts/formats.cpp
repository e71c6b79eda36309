#include "core/formats/carts/cart.hpp"
#include "core/formats/carts/import.hpp"
#include "core/formats/carts/writers.hpp"

namespace gulch {
namespace {

Result<LoadedMap> read_plain(std::string_view bytes, const Path& file, const Task&) {
    GULCH_LET(cart, carts::read_cart(bytes));
    return carts::import_cart(cart.rom, file, {});
}

} // namespace

std::vector<Format> cart_formats() {
    using namespace carts;
    return {
        {.name = "p8",
         .title = "PICO-8 cart",
         .extensions = {".p8"},
         .read = read_plain,
         .write = write_p8,
         .merges = true},
        {.name = "p8.png",
         .title = "PICO-8 picture cart",
         .extensions = {".p8.png"},
         .read = read_plain,
         .write = write_p8_png,
         .merges = true},
        {.name = "tic", .title = "TIC-80 cart", .extensions = {".tic"}, .write = write_tic, .merges = true},
        {.name = "map", .title = "TIC-80 map", .extensions = {".map"}, .write = write_tic_map},
    };
}

} // namespace gulch
