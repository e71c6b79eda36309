#pragma once

#include "core/modes/canyon/proof/search.hpp"
#include "core/modes/canyon/rules/replay.hpp"

#include <vector>

namespace gulch::canyon {

// A way from the start into the pocket that keeps straight where it can.
Replay replay_into(const Shapes& shapes, const Pocket& pocket);

// For each row of the pocket's band up to its own, the columns that this way passes through.
std::vector<Bits> way_into(const Shapes& shapes, const Pocket& pocket);

} // namespace gulch::canyon
