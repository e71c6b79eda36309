#include "playtest/playback.hpp"

#include <algorithm>
#include <cmath>

namespace gulch::play {
namespace {

// After a longer hitch the game loses time rather than leap ahead of the player.
constexpr double longest_frame = 0.25;
// A 60 Hz display is never quite even, and must not skip or double a tick for it.
constexpr double display_wobble = 0.1;

} // namespace

int Playback::ticks_due(double seconds) {
    const double ticks = std::clamp(seconds, 0.0, longest_frame) * ticks_per_second;
    owed_ += std::abs(ticks - 1) < display_wobble ? 1 : ticks;
    const double due = std::floor(owed_);
    owed_ -= due;
    return static_cast<int>(due);
}

void Playback::update(double seconds, Keys held, Keys pressed) {
    if (pressed.any() && run_.can_go_on()) {
        // The time of a pause is not played.
        if (paused_) seconds = 1.0 / ticks_per_second;
        watching_ = paused_ = false;
    }
    if (paused_) return;
    const int due = ticks_due(seconds);
    if (watching_) {
        run_.seek(run_.tick() + due);
    } else {
        // A press counts from the frame's last tick, or a tap in a slow frame would pass for a long hold.
        controls_.sense(held.without(pressed), {});
        for (int tick = 1; tick < due; ++tick)
            run_.play(controls_.next(game()));
        controls_.sense(held, pressed);
        if (due > 0) run_.play(controls_.next(game()));
    }
    paused_ = watching_ ? !run_.has_keys_ahead() : !run_.can_go_on();
}

void Playback::rewind(double seconds) {
    seek(run_.tick() - 2 * ticks_due(seconds));
}

void Playback::resume() {
    if (watching_ && !run_.has_keys_ahead()) seek(0);
    paused_ = false;
}

void Playback::step(Keys held) {
    paused_ = true;
    if (run_.has_keys_ahead() && !held.any()) return run_.seek(run_.tick() + 1);
    watching_ = false;
    controls_.sense(held, held);
    run_.play(controls_.next(game()));
}

void Playback::seek(int tick) {
    paused_ = true;
    controls_ = {};
    run_.seek(tick);
}

void Playback::take_over() {
    watching_ = false;
    paused_ = true;
}

void Playback::watch_again() {
    seek(0);
    watching_ = run_.has_keys_ahead();
    paused_ = !watching_;
}

bool Playback::follow_edit(const SharedPlayable& playable) {
    const bool followed = run_.follow_edit(playable);
    watching_ = watching_ && run_.length() > 0;
    return followed;
}

} // namespace gulch::play
