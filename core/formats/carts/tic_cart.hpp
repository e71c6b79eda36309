#pragma once

#include "core/base/error.hpp"
#include "core/formats/carts/rom.hpp"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

// A TIC-80 cart, as chunks (.tic) or as text: a script that ends in sections of comment lines.
namespace gulch::carts {

inline constexpr std::size_t tic_colours = 16;
inline constexpr int tic_tile_bytes = 32;

// What Gulch uses of bank 0.
struct TicMemory {
    Bytes cells = Bytes(area(tic_map));
    Bytes tiles = Bytes(std::size_t{sprite_count} * tic_tile_bytes);
    Bytes flags = Bytes(sprite_count);
    Bytes palette = Bytes(tic_colours * 3);

    Sprite tile(int number) const;
    void set_tile(int number, const Sprite& pixels);
    std::vector<Colour> colours() const;
};

struct TicCart {
    std::string file_bytes;
    TicMemory memory;
    bool is_text = false;
};

Result<TicCart> load_tic(const Path& file);
// Errors carry no file.
Result<TicCart> read_tic(std::string bytes, bool is_text);
// The cart's file with the cells and tiles of `memory`. All else keeps its bytes.
Result<std::string> updated_tic(const TicCart& cart, const TicMemory& memory);

bool is_tic_text(const Path& file);

} // namespace gulch::carts
