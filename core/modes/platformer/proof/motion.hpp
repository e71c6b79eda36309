#pragma once

#include "core/modes/platformer/proof/lattice.hpp"

// The step function, for whole sets of states and every direction at once.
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

// Where some states are after a tick.
struct Outcome {
    Phase phase;
    Status status = Status::playing;
    Intervals states;
};

// Steering and the move across, for a body with its feet at `y`.
Intervals move_across(const Lattice& lattice, Units y, IntervalSpan states);
// The states from which some direction leads into `states`.
Intervals before_move_across(const Lattice& lattice, Units y, IntervalSpan states);

// The rest of the tick, for states that have moved across. No outcome is empty.
std::vector<Outcome> move_up_or_down(const Lattice& lattice, Phase from, bool jump, Intervals states);

} // namespace gulch::platformer
