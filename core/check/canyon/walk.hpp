#pragma once

#include "core/check/canyon/search.hpp"
#include "core/game/canyon/replay.hpp"

#include <vector>

namespace gulch::canyon {

// A way from the start into the pocket that keeps straight where it can.
Replay replay_into(const Shapes& shapes, const Pocket& pocket);

// For each row of the pocket's band up to its own, the columns that this way passes through.
std::vector<Bits> way_into(const Shapes& shapes, const Pocket& pocket);

} // namespace gulch::canyon
