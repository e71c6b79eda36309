#pragma once

#include "core/modes/platformer/proof/lattice.hpp"

// The step function, for whole sets of states and every direction at once.
namespace gulch::platformer {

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
