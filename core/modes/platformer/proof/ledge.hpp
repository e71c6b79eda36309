#pragma once

#include "core/modes/platformer/proof/lattice.hpp"

namespace gulch::platformer {

// A stretch of ground with no gap, wall, hazard or exit in it. From rest, a player can inch one step either way and
// be at rest again, so all its states of rest lead to each other and share one fate.
struct Ledge {
    Units y = 0;
    Interval positions{};
};

// The states that a player at rest on the ledge can get into without leaving it.
Intervals from_rest(const Lattice& lattice, Ledge ledge);
// The states from which a player can come to rest without leaving it.
Intervals able_to_stop(const Lattice& lattice, Ledge ledge);

// One tick on the ledge, and the states one tick before.
Intervals walk(const Lattice& lattice, Ledge ledge, IntervalSpan states);
Intervals walk_back(const Lattice& lattice, Ledge ledge, IntervalSpan states);

} // namespace gulch::platformer
