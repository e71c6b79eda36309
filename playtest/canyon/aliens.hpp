#pragma once

#include "playtest/canyon/game.hpp"

namespace gulch::play {

inline constexpr int first_alien_tick = 150;
inline constexpr int max_aliens = 2;

// One tick of announcing, landing, wandering, hunting and hitting.
void advance_aliens(CanyonState& state);

bool has_landed_alien(const CanyonState& state, Point place);
void shoot_alien(CanyonState& state, Point place);

} // namespace gulch::play
