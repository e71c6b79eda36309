#pragma once

#include "core/formats/carts/code.hpp"
#include "core/formats/carts/tic_cart.hpp"
#include "core/formats/format.hpp"

#include <optional>

namespace gulch::carts {

// A cart of either console, to be imported.
struct Source {
    Path file;
    Rom rom; // Of a TIC-80 cart, only the flags.
    std::optional<TicMemory> tic;
    std::optional<OwnCode> own; // If Gulch made the cart.

    // How it is cut if nobody says otherwise.
    Cut usual_cut() const { return own ? own->cut : Cut{.is_tic = tic.has_value()}; }
    // The top left sprite of a tile.
    int sprite_at(Point tile, const Cut& cut) const;
};

// By its name; for a script, by what it holds.
bool is_cart(const Path& file);
Result<Source> load_source(const Path& file);
// A cart of Gulch's own that is cut into its slots gets its lanes, gun and weights back.
Result<LoadedMap> import_source(const Source& source, const Cut& cut);

} // namespace gulch::carts
