#pragma once

#include "core/modes/platformer/rules/step.hpp"
#include "playtest/keys.hpp"
#include "playtest/setup.hpp"

namespace gulch::play {

struct PlatformerState {
    platformer::State body;
    int tick = 0;
    // The rest only shows: the way the player looks, and where the camera does.
    bool faces_left = false;
    platformer::Units lead = 0;   // From the player to the middle of the screen.
    platformer::Units focus = 0;  // The height that the camera has eased to.
    platformer::Units ground = 0; // The height that it eases toward.

    friend bool operator==(const PlatformerState&, const PlatformerState&) = default;
};

// A start in a wall is moved up to the first cell with room. An error if it is off the map.
Result<PlatformerState> start_platformer(const platformer::Level& level, const Setup& setup);
// One tick of a run that has not ended. `screen` is in pixels.
void advance(PlatformerState& state, const platformer::Level& level, Size screen, Keys keys);
// Carries a run over to an edited level. False, with nothing changed, if the player has no place in it.
bool follow_edit(PlatformerState& state, const platformer::Level& before, const platformer::Level& after);

// The middle of the feet, in map pixels.
Point feet_pixel(const PlatformerState& state);
// What the screen shows, in map pixels.
Rect camera_of(const PlatformerState& state, const platformer::Level& level, Size screen);

} // namespace gulch::play
