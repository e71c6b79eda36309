#pragma once

#include "core/formats/carts/cut.hpp"
#include "core/formats/format.hpp"

#include <vector>

namespace gulch::carts {

bool is_pico8_cart(const Path& file);
// "game" for game.p8.png.
std::string cart_name(const Path& file);

// A map that remembers `file`. Its tileset's picture has no file yet. With regions it has their mode.
Result<LoadedMap> import_cart(const Rom& rom, const Path& file, const Cut& cut);

// Gives the tiles of an imported map the kinds that `rules` say, in place of those that its old rules gave.
Result<> assign_kinds(Map& map, const KindRules& rules);

// Adds a layer with a region on each of `regions`, which are in cells.
void add_region_layer(Map& map, const std::vector<Rect>& regions, std::optional<Rect> floor = {});

} // namespace gulch::carts
