#include "playtest/controls.hpp"

#include <utility>

#include "playtest/mode.hpp"

namespace gulch::play {
namespace {

constexpr int repeat_ticks = 14;
constexpr int early_jump_ticks = 6;

Keys one_move(Keys keys) {
    if (keys.shoot) return {.shoot = true};
    if (keys.forward) return {.forward = true};
    return {.left = keys.left && !keys.right, .right = keys.right && !keys.left};
}

} // namespace

void Controls::sense(Keys held, Keys pressed) {
    held_ = held;
    if (!pressed.any()) return;
    waiting_ = waiting_ | pressed;
    latest_ = pressed;
    since_press_ = 0;
}

Keys Controls::next(const Game& game) {
    ++since_press_;
    const bool ready = game.state().ready();
    return play_row(game.playable()->mode).moves_by_cell ? next_move(ready) : next_input(ready);
}

Keys Controls::next_move(bool ready) {
    if (!ready) return {};
    if (waiting_.any()) {
        waiting_ = {};
        return one_move(latest_);
    }
    if (since_press_ < repeat_ticks) return {};
    // The gun never repeats.
    const Keys walking = held_.without({.shoot = true});
    const Keys latest_held = walking.without(walking.without(latest_));
    return one_move(latest_held.any() ? latest_held : walking);
}

Keys Controls::next_input(bool landed) {
    const Keys pressed = std::exchange(waiting_, {});
    waiting_.jump = pressed.jump && !landed && since_press_ < early_jump_ticks;
    const Keys keys = held_ | pressed;
    if (keys.left != keys.right) return {.left = keys.left, .right = keys.right, .jump = keys.jump && landed};
    return {.jump = keys.jump && landed};
}

} // namespace gulch::play
