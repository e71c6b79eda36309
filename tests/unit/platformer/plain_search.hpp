#pragma once

#include "core/modes/platformer/rules/step.hpp"

#include <cstdint>
#include <set>
#include <vector>

namespace gulch::test {

// What the rules say of a level, found one state at a time through the step function.
struct PlainSearch {
    explicit PlainSearch(const platformer::Level& level);

    std::vector<platformer::State> states; // The start first.
    std::vector<char> can_win;
    std::vector<char> can_die;

    std::uint64_t landed_states = 0;
    std::set<Point> footholds;
    std::set<Point> trap_cells;
    std::set<Point> no_return_cells;

    // The state must be reachable.
    std::size_t index_of(const platformer::State& state) const;
};

} // namespace gulch::test
