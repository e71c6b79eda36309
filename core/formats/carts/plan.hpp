#pragma once

#include "core/formats/carts/link.hpp"
#include "core/formats/carts/sheet.hpp"
#include "core/formats/engines/losses.hpp"

#include <functional>
#include <optional>
#include <vector>

namespace gulch::carts {

// What a map wants a PICO-8 cart to hold, before that is merged with what it does hold.
struct Plan {
    Rom rom;
    Cut cut;
    Size size;                   // How much of the cart the level takes, in tiles.
    bool uses_lower_map = false; // The shared half holds cells, whether or not the cut says so.
    std::vector<Rect> slots;     // Those that a game draws its regions from, in tiles.
    // What a tile is to a game that runs the cart.
    std::function<KindSet(const Block&, const Rom&)> kinds_of;

    // For merging: the first address of the tile, sprite or flags that an address belongs to.
    int unit_of(int address) const;
    bool is_cell(int address) const;
};

// For an imported map, whose tiles are the cart's own sprites.
Result<Plan> plan_linked(const Map& map, const Link& link, engines::Losses& losses);

// A world that a game stitches from regions of one size.
struct Stitching {
    std::vector<Rect> regions; // In the map's cells.
    std::optional<Rect> floor;
    std::function<std::string(const Cut&)> code; // That plays it.
    // What it needs that some code does not do, a sentence each. An export never changes code.
    std::function<std::vector<std::string>(std::string_view code, const Cut&)> code_changes;
    // The same for TIC-80, where the code only describes it. The cart's first cell is the map's `origin`.
    std::function<std::string(Point origin)> tic_code;
    std::function<std::vector<std::string>(std::string_view code, Point origin)> tic_code_changes;
};

// Nothing for a map of another mode, or one that breaks its rules.
std::optional<Stitching> stitching_of(const Map& map);

// The cart that any other map is drawn into.
struct Canvas {
    Rom last;            // What earlier exports of this map put there.
    Rom theirs;          // What is there.
    bool is_ours = true; // Gulch wrote its code, so its flags are kinds and its shared half is free.
};
// Turns the map's picture into sprites. Regions go into slots, with their floor in the last.
Result<Plan> plan_drawn(const Map& map, const std::optional<Stitching>& stitching, const Canvas& canvas,
                        engines::Losses& losses);

} // namespace gulch::carts
