#pragma once

#include "core/level/report.hpp"
#include "core/modes/canyon/rules/world.hpp"

#include <vector>

namespace gulch::canyon {

struct WorldPocket {
    FindingKind kind = FindingKind::trap;
    Rect places; // One row tall.
};

// What a player can do in one world, in the places of a World.
struct Survey {
    std::vector<Point> reachable;
    std::vector<WorldPocket> pockets; // None in the top row, which has nothing above it.
};

Survey survey(const Pool& pool, const std::vector<Band>& bands);

} // namespace gulch::canyon
