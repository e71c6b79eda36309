#pragma once

#include "core/base/error.hpp"
#include "core/formats/carts/rom.hpp"

#include <cstddef>
#include <string>
#include <string_view>

// A TIC-80 cart is a run of chunks. Only those of bank 0 are read or changed here.
namespace gulch::carts {

enum class Chunk : std::uint8_t { tiles = 1, map = 4, code = 5, flags = 6, palette = 12, defaults = 17 };

// The chunk's content, padded with zeros to `size`. An error if the cart is damaged.
Result<Bytes> read_chunk(std::string_view cart, Chunk type, std::size_t size);
// Every other chunk keeps its bytes. Trailing zeros are trimmed, and a chunk of nothing else is left out: the console
// would read past an empty one. A palette stays whole, since it lies over the default colours.
Result<std::string> with_chunk(std::string_view cart, Chunk type, const Bytes& content);

} // namespace gulch::carts
