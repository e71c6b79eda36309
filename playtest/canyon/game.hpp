#pragma once

#include "playtest/canyon/state.hpp"
#include "playtest/keys.hpp"
#include "playtest/setup.hpp"

namespace gulch::play {

// An error if the set-up names regions or lanes that the pool does not have.
Result<CanyonState> start_canyon(const canyon::Pool& pool, const Setup& setup);
// One tick of a run that has not ended.
void advance(CanyonState& state, const canyon::Pool& pool, const Setup& setup, Keys keys);
// Carries a run over to an edited pool. False, with nothing changed, if its bands no longer fit.
bool follow_edit(CanyonState& state, const canyon::Pool& before, const canyon::Pool& after, const Setup& setup);

// What a place held before the run touched it.
KindSet original_kinds(const canyon::World& world, const canyon::Pool& pool, Point place);

// Whether the player's span is a pocket, and what closes it.
enum class Stuck { no, walled_in, out_of_bullets };
Stuck stuck(const CanyonState& state);

// `setup`, with a first band that has the region straight ahead of the player.
Setup from_region(Setup setup, const canyon::Pool& pool, int region);

} // namespace gulch::play
