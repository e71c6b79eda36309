#pragma once

#include "core/modes/canyon/rules/replay.hpp"
#include "core/modes/platformer/rules/replay.hpp"
#include "playtest/game.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace gulch::play {

inline constexpr int max_run_ticks = 2 * 60 * 60 * ticks_per_second;

// Where a run stood after its last key.
struct Ending {
    int tick = 0;
    Status status = Status::playing;
    BasicPoint<std::int64_t> position; // A canyon's place, or a platformer's feet in units.
    int score = 0;                     // Canyon only.
    int bullets = 0;                   // Likewise.
    std::uint64_t hash = 0;

    static Ending of(const Game& game);
    friend bool operator==(const Ending&, const Ending&) = default;
};

// A run, to be played again.
struct Recording {
    Mode mode = Mode::canyon;
    Setup setup;
    std::vector<Keys> keys; // One for each tick.
    std::optional<Ending> ending;

    friend bool operator==(const Recording&, const Recording&) = default;
};

// A proof's walk into a pocket, at a pace to follow. The player arrives with an empty gun.
Recording recording_of(const canyon::Replay& replay);
// A proof's route or replay.
Recording recording_of(const platformer::Replay& replay);

// The game at the start of a recording. An error if it was made for another kind of map.
Result<Game> start_of(const Recording& recording, SharedPlayable playable);
// The game after its last key.
Result<Game> end_of(const Recording& recording, SharedPlayable playable);

} // namespace gulch::play
