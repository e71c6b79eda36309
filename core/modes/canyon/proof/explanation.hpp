#pragma once

#include "core/modes/canyon/proof/search.hpp"

#include <array>
#include <set>
#include <string>

namespace gulch::canyon {

// What lies beside a pocket in the bands that hold it.
struct Neighbours {
    bool wall = false;
    std::set<int> regions;
};

struct Causes {
    double chance = 0;               // That a band drawn by weight holds it, with the band above for a seam.
    bool sampled = false;            // There were too many bands to try all, so there may be other neighbours.
    std::array<Neighbours, 2> sides; // Left and right.
    std::set<int> above;             // For a top row: the regions that close it.
};

// Tries the pocket's regions beside all neighbours, or beside `trials` drawn by weight if there are more than that.
Causes causes_of(const Shapes& shapes, const RegionDraw& draw, const Pocket& pocket, int trials);

// What is wrong and where, what causes it, and how likely it is: a sentence each.
std::string message_for(const Pool& pool, const Shapes& shapes, const Pocket& pocket, const Causes& causes);

} // namespace gulch::canyon
