#pragma once

#include "playtest/game.hpp"

namespace gulch::play {

// Turns what fingers do into the keys of each tick, forgivingly: no tap is lost between two ticks, a press that comes
// a little early waits, and a tap in a game of cells is one step however slow it is.
class Controls {
public:
    // Once a frame. `pressed` are those that went down since the last one.
    void sense(Keys held, Keys pressed);
    Keys next(const Game& game);

private:
    Keys next_move(bool ready);
    Keys next_input(bool landed);

    Keys held_;
    Keys waiting_;        // Pressed and not yet used.
    int since_press_ = 0; // In ticks.
    Keys latest_;         // The last to go down, which wins over others still held.
};

} // namespace gulch::play
