#pragma once

#include "core/modes/canyon/proof/search.hpp"
#include "core/modes/canyon/rules/replay.hpp"

#include <cstddef>
#include <vector>

namespace gulch::canyon {

inline constexpr std::size_t max_findings = 200;

struct PocketList {
    std::vector<Pocket> pockets;    // In the order of their keys.
    std::vector<bool> holds_pocket; // By region number. Where the list is cut, false means "not known".
    bool cut = false;
    bool finished = true; // Every kind and seam flag that occurs is in the list.
};

// Past `limit` pockets, it adds only the first of a kind and seam flag.
PocketList list_pockets(const Shapes& shapes, const Task& task, std::size_t limit = max_findings);

// A way from the start into the pocket that keeps straight where it can.
Replay replay_into(const Shapes& shapes, const Pocket& pocket);

// For each row of the pocket's band up to its own, the columns that this way passes through.
std::vector<Bits> way_into(const Shapes& shapes, const Pocket& pocket);

} // namespace gulch::canyon
