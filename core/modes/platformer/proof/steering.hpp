#pragma once

#include "core/modes/platformer/proof/flight.hpp"
#include "core/modes/platformer/rules/replay.hpp"

#include <optional>

namespace gulch::platformer {

// What a flight is to reach: any win, or else these states of one phase.
struct Goal {
    std::optional<Phase> phase;
    Intervals states;
};

// All the ways from one place to a goal, by walking and then one flight.
struct Course {
    Goal goal;
    Guide guide;
    // Element n holds the states that are at most n ticks' walk from a take-off. The first one is the take-offs.
    std::vector<Intervals> approach;
    bool may_jump = true;
};

// How far some keys got.
struct Progress {
    State state;
    int direction = 0; // The one held last.
};

// Plays a course through the step function with few key changes, from a state in its last approach set. Adds the keys
// to the replay and returns where that ends. Nothing if the budget runs out.
std::optional<Progress> steer(const Lattice& lattice, Budget& budget, const Course& course, Progress from,
                              Replay& replay);

} // namespace gulch::platformer
