#pragma once

#include "core/modes/canyon/proof/shapes.hpp"

#include <bit>
#include <cstddef>
#include <vector>

namespace gulch::canyon {

// When something happens: if the player walks in from the open side in one of these rows, or `always`.
// A band's top row never counts, which leaves a bit free.
using Trigger = Bits;
inline constexpr Trigger always = bit(63);

// The spans of one row that run up to a flank's open side.
struct FlankRow {
    Trigger run = 0;                   // The open cells at that side are entered from below.
    Trigger shot = 0;                  // The breakable just behind them is entered.
    Terrain over_run = Terrain::solid; // The best cell above each of the two spans so far.
    Terrain over_shot = Terrain::open;

    friend bool operator==(const FlankRow&, const FlankRow&) = default;
};

// Some lanes from a wall inward, as the rest of the band sees them. Bands whose flanks are equal cannot differ.
struct Flank {
    std::vector<FlankRow> rows; // Bottom first, without the top row.
    Trigger trap = 0;
    Trigger ammo_trap = 0;

    friend bool operator==(const Flank&, const Flank&) = default;
};

struct FlankHash {
    std::size_t operator()(const Flank& flank) const;
};

// A region's cells from the wall's side, row by row without the top row.
struct Strip {
    struct Cell {
        Terrain terrain;
        Terrain above;

        friend auto operator<=>(Cell, Cell) = default;
    };
    int width = 0;
    std::vector<Cell> cells;

    friend auto operator<=>(const Strip&, const Strip&) = default;
};

Strip strip_of(const Shapes& shapes, int region, bool from_right);

// Makes `wider`, which has as many rows as `flank`, the flank with one more lane.
void extend(const Flank& flank, const Strip& strip, Flank& wider);

// What a trigger comes to, given what leads to walking in at each row and what `always` stands for.
inline Bits resolve(Trigger trigger, const Bits* rows, Bits certain) {
    if (trigger & always) return certain;
    Bits result = 0;
    for (; trigger != 0; trigger &= trigger - 1)
        result |= rows[std::countr_zero(trigger)];
    return result;
}

} // namespace gulch::canyon
