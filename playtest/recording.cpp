#include "playtest/recording.hpp"

#include "core/base/text.hpp"

#include <algorithm>
#include <utility>

namespace gulch::play {

Result<Game> start_of(const Recording& recording, SharedPlayable playable) {
    if (recording.mode != playable->mode)
        return fail(formatted("this is a replay of a {}, and the map is a {}", name_of(recording.mode),
                              name_of(playable->mode)));
    return Game::start(std::move(playable), recording.setup);
}

Result<Game> end_of(const Recording& recording, SharedPlayable playable) {
    GULCH_LET(game, start_of(recording, std::move(playable)));
    for (const Keys keys : recording.keys)
        game.advance(keys);
    return std::move(game);
}

} // namespace gulch::play
