#pragma once

#include "core/modes/platformer/proof/proof.hpp"

namespace gulch::platformer {

// Replaces a proof's findings and doubts with the exact ones, if the level has no more than `most_states` states.
void settle_state_by_state(const Level& level, std::size_t most_states, Budget& budget, Proof& proof);

} // namespace gulch::platformer
