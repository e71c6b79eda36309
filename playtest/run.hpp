#pragma once

#include "playtest/recording.hpp"

#include <vector>

namespace gulch::play {

// A game with the keys of every tick, so that it can go back and forth. Keys may lie ahead of the present: a replay's,
// or those from before a rewind.
class Run {
public:
    static Result<Run> start(const SharedPlayable& playable, const Setup& setup = {});
    // At tick 0, with all the recording's keys ahead.
    static Result<Run> watch(const SharedPlayable& playable, const Recording& recording);

    const Game& game() const { return game_; }
    int tick() const { return game_.tick(); }
    int length() const { return static_cast<int>(keys_.size()); }
    bool has_keys_ahead() const { return tick() < length() && !game_.over(); }
    bool can_go_on() const { return tick() < max_run_ticks && !game_.over(); }

    // One tick with these keys, in place of any that lay ahead.
    void play(Keys keys);
    // To the nearest tick that the keys reach. The past stays as it was played, whatever was edited since.
    void seek(int tick);
    // Goes on in an edited map. If this moment has no place in it, the run starts again and false is returned.
    bool follow_edit(const SharedPlayable& playable);

    // The start and all the keys, wherever they now lead.
    Recording script() const { return {game_.playable()->mode, game_.setup(), keys_}; }
    // With its ending. An error if the map was edited on the way, so that the keys no longer lead here.
    Result<Recording> recording() const;

private:
    Run(const Game& start, std::vector<Keys> keys) : game_(start), keys_(std::move(keys)), checkpoints_{start} {}

    void advance();
    void forget_checkpoints_after(int tick);

    Game game_;
    std::vector<Keys> keys_;
    std::vector<Game> checkpoints_; // By tick. Each is in the map that was played from then on.
};

} // namespace gulch::play
