#include "playtest/game.hpp"

#include "playtest/canyon/game.hpp"

#include <utility>

namespace gulch::play {
namespace {

struct Hash {
    std::uint64_t value = 0;

    template <class... Numbers>
    void add(Numbers... numbers) {
        ((value = Random(value ^ static_cast<std::uint64_t>(numbers)).next()), ...);
    }
};

std::uint64_t hash_of(const CanyonState& state) {
    const canyon::World& world = state.world;
    Hash hash;
    hash.add(state.tick, world.player.x, world.player.y, state.busy_until, state.bullets, state.clock, state.score);
    hash.add(state.camera, state.hurt_until, state.next_alien);
    hash.add(state.band_random.state(), state.luck.state(), state.alien_random.state());
    for (int y = world.player.y; world.in_live_band({0, y - 1}); --y)
        for (int x = 0; x < world.band_size().width; ++x)
            hash.add(world.at({x, y}).bits, world.at({x, y - 1}).bits);
    for (const Point soda : state.sodas)
        hash.add(soda.x, soda.y);
    for (const Alien& alien : state.aliens)
        hash.add(alien.place.x, alien.place.y, alien.doing, alien.since);
    return hash.value;
}

std::uint64_t hash_of(const PlatformerState& state) {
    const platformer::State& body = state.body;
    Hash hash;
    hash.add(state.tick, body.x, body.y, body.vx, body.vy, body.landed, body.status);
    return hash.value;
}

} // namespace

std::string_view name_of(Status status) {
    switch (status) {
    case Status::playing: return "playing";
    case Status::won: return "won";
    case Status::dead: return "dead";
    case Status::out_of_time: return "out-of-time";
    }
    std::unreachable();
}

Game::Game(SharedPlayable playable, const Setup& setup, State state)
    : playable_(std::move(playable)), setup_(setup), state_(std::move(state)) {}

Result<Game> Game::start(SharedPlayable playable, const Setup& setup) {
    if (const canyon::Pool* pool = playable->pool()) {
        GULCH_LET(state, start_canyon(*pool, setup));
        return Game(std::move(playable), setup, std::move(state));
    }
    GULCH_LET(state, start_platformer(*playable->level(), setup));
    return Game(std::move(playable), setup, state);
}

void Game::advance(Keys keys) {
    if (over()) return;
    if (auto* state = std::get_if<CanyonState>(&state_))
        play::advance(*state, *playable_->pool(), *setup_, keys);
    else
        play::advance(std::get<PlatformerState>(state_), *playable_->level(), playable_->screen, keys);
}

bool Game::follow_edit(SharedPlayable playable) {
    if (playable->mode() != playable_->mode()) return false;
    auto* state = std::get_if<CanyonState>(&state_);
    const bool followed = state
                              ? play::follow_edit(*state, *playable_->pool(), *playable->pool(), *setup_)
                              : play::follow_edit(std::get<PlatformerState>(state_), *playable_->level(), *playable->level());
    if (followed) playable_ = std::move(playable);
    return followed;
}

int Game::tick() const {
    return canyon() ? canyon()->tick : platformer()->tick;
}

Status Game::status() const {
    if (canyon()) return canyon()->clock > 0 ? Status::playing : Status::out_of_time;
    const platformer::Status status = platformer()->body.status;
    if (status == platformer::Status::playing) return Status::playing;
    return status == platformer::Status::won ? Status::won : Status::dead;
}

bool Game::ready() const {
    return canyon() ? canyon()->tick + 1 >= canyon()->busy_until : platformer()->body.landed;
}

std::uint64_t Game::hash() const {
    return canyon() ? hash_of(*canyon()) : hash_of(*platformer());
}

} // namespace gulch::play
