#pragma once

#include "playtest/canyon/state.hpp"
#include "playtest/keys.hpp"
#include "playtest/platformer/game.hpp"
#include "playtest/setup.hpp"
#include "playtest/playable.hpp"

#include <cstdint>
#include <string_view>
#include <variant>

namespace gulch::play {

enum class Status { playing, won, dead, out_of_time };
std::string_view name_of(Status status);

// One moment of either game, as a value.
class Game {
public:
    static Result<Game> start(SharedPlayable playable, const Setup& setup);

    // One tick. A game that is over stays as it is.
    void advance(Keys keys);
    // Goes on in another version of the map. False, with nothing changed, if this moment has no place in it.
    bool follow_edit(SharedPlayable playable);

    const SharedPlayable& playable() const { return playable_; }
    const Setup& setup() const { return *setup_; }
    // Each is null in the other mode.
    const CanyonState* canyon() const { return std::get_if<CanyonState>(&state_); }
    const PlatformerState* platformer() const { return std::get_if<PlatformerState>(&state_); }

    int tick() const;
    Status status() const;
    bool over() const { return status() != Status::playing; }
    // Whether a move, or a jump, would count in the next tick.
    bool ready() const;
    // Of all that decides what happens next. The same on every machine.
    std::uint64_t hash() const;

private:
    using State = std::variant<CanyonState, PlatformerState>;
    Game(SharedPlayable playable, const Setup& setup, State state);

    SharedPlayable playable_;
    Shared<Setup> setup_;
    State state_;
};

} // namespace gulch::play
