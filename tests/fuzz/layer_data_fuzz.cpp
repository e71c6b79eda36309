#include "core/formats/tiled/cell_codec.hpp"
#include "core/formats/tiled/cell_text.hpp"

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>

// The first three bytes choose the encoding and the size. Cells that decode must encode and decode to themselves.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace gulch;
    if (size < 3) return -1;
    const auto block = std::make_shared<tiled::CellBlock>();
    block->encoding = static_cast<Encoding>(data[0] % 6);
    block->area = {-5, -7, data[1], data[2] % 40};
    std::string text(reinterpret_cast<const char*>(data + 3), size - 3);
    // Mutations reach the compressed bytes, and not only their base64.
    if (block->encoding >= Encoding::base64 && data[0] < 128) text = to_base64(text);
    if (!tiled::decode_cells(text, block->encoding, block->area, block->cells)) return 0;

    TextBuilder rope;
    tiled::encode_cells(rope, block, tiled::style_of(text, block->encoding, block->area.width), "\n");
    CellGrid again;
    if (!tiled::decode_cells(rope.join(), block->encoding, block->area, again) || again != block->cells) std::abort();
    return 0;
}
