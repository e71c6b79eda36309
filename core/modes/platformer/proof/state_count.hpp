#pragma once

#include "core/modes/platformer/proof/reach.hpp"

#include <cstdint>
#include <vector>

namespace gulch::platformer {

struct StateCount {
    std::uint64_t states = 0;
    std::uint64_t landed_states = 0;
    std::vector<RectF> flight; // Where the feet can be, in pixels, rounded out to eighths of a tile.
};
// Flies every reached state once more, all together.
StateCount count_states(const Reach& reach, Budget& budget);

// Adds the platforms and solids directly under the body in these states of a ledge.
void add_footholds(const Lattice& lattice, Units y, IntervalSpan states, std::vector<Point>& cells);
// Of every reached state, sorted.
std::vector<Point> footholds_of(const Reach& reach);
void sort_and_deduplicate(std::vector<Point>& cells);

// The reached state whose feet are nearest to an exit.
struct Nearest {
    PlaceId place = 0; // One flight from here passes through it.
    State state;
    Point exit;
    UnitPoint gap;
};
Nearest nearest_to_exit(const Reach& reach, Budget& budget);

} // namespace gulch::platformer
