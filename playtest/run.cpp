#include "playtest/run.hpp"

#include <algorithm>
#include <utility>

namespace gulch::play {
namespace {

constexpr int checkpoint_ticks = 256;

} // namespace

Result<Run> Run::start(const SharedPlayable& playable, const Setup& setup) {
    return watch(playable, {.mode = playable->mode, .setup = setup});
}

Result<Run> Run::watch(const SharedPlayable& playable, const Recording& recording) {
    GULCH_LET(game, start_of(recording, playable));
    return Run(game, recording.keys);
}

void Run::advance() {
    game_.advance(keys_[tick()]);
    if (tick() >= checkpoints_.back().tick() + checkpoint_ticks) checkpoints_.push_back(game_);
}

void Run::forget_checkpoints_after(int tick) {
    while (checkpoints_.size() > 1 && checkpoints_.back().tick() > tick)
        checkpoints_.pop_back();
}

void Run::play(Keys keys) {
    if (!can_go_on()) return;
    forget_checkpoints_after(tick());
    keys_.resize(tick());
    keys_.push_back(keys);
    advance();
}

void Run::seek(int tick) {
    const SharedPlayable playable = game_.playable();
    tick = std::clamp(tick, 0, length());
    const Game& nearest = *std::prev(std::ranges::upper_bound(checkpoints_, tick, {}, &Game::tick));
    if (tick < game_.tick() || nearest.tick() > game_.tick()) game_ = nearest;
    while (game_.tick() < tick && !game_.over())
        advance();
    if (game_.playable() != playable) follow_edit(playable);
}

bool Run::follow_edit(const SharedPlayable& playable) {
    if (tick() > 0 && game_.follow_edit(playable)) {
        // A brush stroke makes a map for each frame. Keeping one a second bounds the memory.
        forget_checkpoints_after(tick() - ticks_per_second);
        checkpoints_.push_back(game_);
        return true;
    }
    const bool at_start = tick() == 0;
    const Setup& setup = game_.setup();
    if (auto again = watch(playable, script())) {
        *this = *std::move(again);
        return at_start;
    }
    // With no bands and no start of its own, a run fits any map that could be read.
    *this = *start(playable, {.seed = setup.seed, .practice = setup.practice});
    return false;
}

Result<Recording> Run::recording() const {
    const auto past = keys_.begin() + tick();
    Recording recording{game_.playable()->mode, game_.setup(), {keys_.begin(), past}};
    GULCH_LET(game, end_of(recording, game_.playable()));
    if (game.hash() != game_.hash())
        return fail("the map was edited during this run, so its keys no longer lead here. Play again from the start");
    for (auto keys = past; keys != keys_.end() && !game.over(); ++keys) {
        game.advance(*keys);
        recording.keys.push_back(*keys);
    }
    recording.ending = game.ending();
    return recording;
}

} // namespace gulch::play
