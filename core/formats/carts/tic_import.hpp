#pragma once

#include "core/formats/carts/cut.hpp"
#include "core/formats/carts/tic_cart.hpp"
#include "core/formats/format.hpp"

#include <optional>
#include <string>

namespace gulch::carts {

// A map that remembers `file`. Its tileset's picture has no file yet. With regions it has their mode.
Result<LoadedMap> import_tic(const TicMemory& memory, const Path& file, const Cut& cut);
// The tiles' flags, where KindRules look for them.
Rom flags_of(const TicMemory& memory);

// What a map remembers of its TIC-80 cart, in its `gulch.tic` properties.
struct TicLink {
    Path cart;
    TicMemory base; // The cart as it was imported.
    std::string id;
};
// Empty for a map that remembers none.
Path tic_cart_of(const Map& map);
// Nothing for a map that remembers no cart; an error if its properties are damaged.
Result<std::optional<TicLink>> read_tic_link(const Map& map);

// `base` with the pixels that were repainted in the picture of the cart's tileset.
TicMemory with_repainted_tiles(const Map& map, TicMemory base);

} // namespace gulch::carts
