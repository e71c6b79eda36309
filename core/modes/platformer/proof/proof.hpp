#pragma once

#include "core/modes/platformer/proof/budget.hpp"
#include "core/modes/platformer/proof/facts.hpp"

#include <vector>

namespace gulch::platformer {

// Of each kind. The last one stands for all the rest.
inline constexpr std::size_t max_dead_ends = 50;

// Ledges that lead to each other, and from which the level cannot be won.
struct DeadEnd {
    std::vector<Point> cells; // The footholds, sorted.
    Replay replay;            // Ends at rest there.
    Point end;                // The cell that the feet are in then.
    std::size_t others = 0;   // How many more dead ends `cells` covers.
};

struct Proof {
    Halt halt = Halt::none; // Unless `none`, what follows is true but incomplete.
    Facts facts;
    std::vector<DeadEnd> traps;
    std::vector<DeadEnd> no_return;
    std::vector<Point> unreachable; // Platforms that are never stood on, sorted.
};

// It counts the states and shades the air. No finding needs it, and it takes as long as all the rest.
enum class Extras { none, state_count };

// Covers every state that any input reaches.
Proof prove(const Level& level, const Task& task = {}, const Limits& limits = {}, Extras extras = Extras::state_count);

} // namespace gulch::platformer
