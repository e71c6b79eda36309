#include "playtest/recording.hpp"

#include "core/base/text.hpp"

#include <algorithm>
#include <utility>

namespace gulch::play {
namespace {

constexpr int opening_ticks = 20;
constexpr int watched_move_ticks = move_ticks + 2;

} // namespace

Ending Ending::of(const Game& game) {
    Ending ending{.tick = game.tick(), .status = game.status(), .hash = game.hash()};
    if (const CanyonState* state = game.canyon()) {
        ending.position = {state->world.player.x, state->world.player.y};
        ending.score = state->score;
        ending.bullets = state->bullets;
    } else {
        ending.position = {game.platformer()->body.x, game.platformer()->body.y};
    }
    return ending;
}

Recording recording_of(const canyon::Replay& replay) {
    const auto shots = static_cast<int>(std::ranges::count(replay.moves, std::to_underlying(canyon::Move::shoot)));
    Recording recording{.mode = Mode::canyon,
                        .setup = {.practice = true, .bands = replay.bands, .bullets = shots},
                        .keys = std::vector<Keys>(opening_ticks)};
    for (const char move : replay.moves) {
        recording.keys.push_back(parse_keys({&move, 1}, Mode::canyon).value_or(Keys{}));
        recording.keys.insert(recording.keys.end(), watched_move_ticks - 1, Keys{});
    }
    // Lets the last sparkle fade, since the picture stays.
    recording.keys.insert(recording.keys.end(), effect_ticks, Keys{});
    return recording;
}

Recording recording_of(const platformer::Replay& replay) {
    Recording recording{.mode = Mode::platformer};
    for (const platformer::KeyRun& run : replay)
        recording.keys.insert(recording.keys.end(), run.ticks, keys_of(run.input));
    return recording;
}

Result<Game> start_of(const Recording& recording, SharedPlayable playable) {
    if (recording.mode != playable->mode())
        return fail(formatted("this is a replay of a {}, and the map is a {}", name_of(recording.mode),
                              name_of(playable->mode())));
    return Game::start(std::move(playable), recording.setup);
}

Result<Game> end_of(const Recording& recording, SharedPlayable playable) {
    GULCH_LET(game, start_of(recording, std::move(playable)));
    for (const Keys keys : recording.keys)
        game.advance(keys);
    return std::move(game);
}

} // namespace gulch::play
