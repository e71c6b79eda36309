#pragma once

#include "core/modes/platformer/rules/step.hpp"
#include "playtest/game.hpp"

namespace gulch::play {

struct PlatformerState final : GameState {
    explicit PlatformerState(const platformer::State& start) : body(start), focus(start.y), ground(start.y) {}

    platformer::State body;
    // The rest only shows: the way the player looks, and where the camera does.
    bool faces_left = false;
    platformer::Units lead = 0;   // From the player to the middle of the screen.
    platformer::Units focus = 0;  // The height that the camera has eased to.
    platformer::Units ground = 0; // The height that it eases toward.

    std::unique_ptr<GameState> copy() const override { return std::make_unique<PlatformerState>(*this); }
    void advance(const Playable& playable, const Setup& setup, Keys keys) override;
    bool follow_edit(const Playable& before, const Playable& after, const Setup& setup) override;
    Status status() const override;
    bool ready() const override { return body.landed || body.climbing || body.coyote > 0; }
    bool ready_in_air(const Playable& playable) const override;
    Ending ending() const override;
    std::optional<RectF> player_on_map(const Playable& playable) const override;
};

// A start in a wall is moved up to the first cell with room. An error if it is off the map.
Result<std::unique_ptr<GameState>> start_platformer(const Playable& playable, const Setup& setup);

// The middle of the feet, in map pixels.
Point feet_pixel(const PlatformerState& state);
// What the screen shows, in map pixels.
Rect camera_of(const PlatformerState& state, const platformer::Level& level, Size screen);

} // namespace gulch::play
