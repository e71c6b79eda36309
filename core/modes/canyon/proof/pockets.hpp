#pragma once

#include "core/modes/canyon/proof/search.hpp"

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

} // namespace gulch::canyon
