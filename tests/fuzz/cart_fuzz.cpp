#include "core/formats/carts/cart.hpp"
#include "core/formats/carts/import.hpp"
#include "core/formats/carts/plan.hpp"
#include "core/formats/carts/tic_chunks.hpp"

#include <cstddef>
#include <cstdint>
#include <cstdlib>

namespace {

using namespace gulch;
using namespace gulch::carts;

// A cart must survive its import, and take any change.
void try_pico8(const Cart& cart, std::size_t choice) {
    const auto loaded = import_cart(cart.rom, "fuzz.p8", {.lower_half = choice % 2 == 0, .group = 1 << choice % 3});
    const auto link = read_link(loaded.value().map).value();
    engines::Losses losses;
    if (!link || plan_linked(loaded->map, *link, losses).value().rom != cart.rom) std::abort();

    Rom changed = cart.rom;
    for (std::size_t address = choice % 4096; address < changed.bytes.size(); address += 4099)
        ++changed.bytes[address];
    if (updated_cart(cart, changed).and_then(read_cart).value().rom != changed) std::abort();
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    if (const auto cart = read_cart(bytes)) try_pico8(*cart, size);
    const Bytes cells{1, 0, 2};
    if (const auto tic = with_chunk(bytes, Chunk::map, cells); tic && read_chunk(*tic, Chunk::map, 3) != cells)
        std::abort();
    return 0;
}
