#pragma once

#include "playtest/game.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace gulch::play {

inline constexpr int max_run_ticks = 2 * 60 * 60 * ticks_per_second;

// A run, to be played again.
struct Recording {
    Mode mode{};
    Setup setup;
    std::vector<Keys> keys; // One for each tick.
    std::optional<Ending> ending;

    friend bool operator==(const Recording&, const Recording&) = default;
};

// The game at the start of a recording. An error if it was made for another kind of map.
Result<Game> start_of(const Recording& recording, SharedPlayable playable);
// The game after its last key.
Result<Game> end_of(const Recording& recording, SharedPlayable playable);

} // namespace gulch::play
