#pragma once

#include "core/base/random.hpp"
#include "core/modes/canyon/rules/replay.hpp"
#include "core/modes/platformer/proof/facts.hpp"
#include "playtest/canyon/game.hpp"
#include "playtest/mode.hpp"
#include "playtest/platformer/game.hpp"
#include "playtest/run.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace gulch::test {

Map sample_map(const Path& name);
play::SharedPlayable playable_of(const Map& map);

// The sample canyon with one lane and one region in use, whose bottom rows are these.
// '#' is a cactus, 'o' a barrel, 'c' a cow and 'a' ammo. The player starts below the third column.
Map drawn_canyon(const std::vector<std::string>& rows, int ammo = 6);
// Paints a place of the first band of such a canyon.
void paint(Map& map, Point place, char thing);

// Each letter is a key, with time for its move to end.
void play_moves(play::Run& run, std::string_view moves);
void wait(play::Run& run, int ticks);
void play_at_random(play::Run& run, Random& random, int ticks);

} // namespace gulch::test
