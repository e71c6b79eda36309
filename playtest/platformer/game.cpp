#include "playtest/platformer/game.hpp"

#include "core/base/text.hpp"

#include <algorithm>
#include <optional>

namespace gulch::play {
namespace {

using platformer::Level;
using platformer::Units;
using platformer::units_per_pixel;

int to_pixels(Units units) {
    return static_cast<int>(
        std::clamp<Units>(floor_div<Units>(units, units_per_pixel), -max_coordinate, max_coordinate));
}

// Above the map is open air, so only an edge can leave no room.
std::optional<platformer::State> lifted_clear(const Level& level, platformer::State body) {
    while (!body_fits(level, body)) {
        const int row = level.row_of(body.y);
        if (row < level.bounds.y) return std::nullopt;
        body.y = level.top_of(row) - 1;
        body.vy = 0;
    }
    return body;
}

// Ahead of a running player, and level with the last ground, so that a jump does not shake the screen.
void move_camera(PlatformerState& state, Size screen) {
    const platformer::State& body = state.body;
    const Units width = Units{screen.width} * units_per_pixel, height = Units{screen.height} * units_per_pixel;
    state.lead = std::clamp(state.lead + body.vx / 3, -width / 10, width / 10);
    if (body.landed || body.climbing) state.ground = body.y;
    state.ground = std::clamp(state.ground, body.y, body.y + height / 3);
    state.focus += (state.ground - state.focus) / 10;
    state.focus = std::clamp(state.focus, body.y - height / 5, body.y + height / 3);
}

// A level smaller than the screen is centred across it, and stands on its bottom.
int kept_inside(int first, int length, int low, int high, int if_smaller) {
    return high - low < length ? if_smaller : std::clamp(first, low, high - length);
}

} // namespace

Result<std::unique_ptr<GameState>> start_platformer(const Playable& playable, const Setup& setup) {
    const auto& level = *playable.rules_as<Level>();
    const Point cell = setup.start.value_or(level.start);
    const auto body = level.bounds.contains(cell) ? lifted_clear(level, state_at(level, cell)) : std::nullopt;
    if (!body) return fail(formatted("the player cannot start at cell [{}, {}], past the map's edge", cell.x, cell.y));
    return std::make_unique<PlatformerState>(*body);
}

void PlatformerState::advance(const Playable& playable, const Setup&, Keys keys) {
    const platformer::Input input{
        .direction = int{keys.right} - int{keys.left}, .jump = keys.jump, .climb = int{keys.down} - int{keys.up}};
    body = step(*playable.rules_as<Level>(), body, input);
    if (input.direction != 0) faces_left = input.direction < 0;
    move_camera(*this, playable.screen);
}

bool PlatformerState::follow_edit(const Playable& before, const Playable& after, const Setup&) {
    if (before.map.tile_size != after.map.tile_size) return false;
    const auto& level = *after.rules_as<Level>();
    const platformer::Physics& physics = level.physics;
    platformer::State moved = body;
    moved.vx = std::clamp(body.vx / level.stride() * level.stride(), -physics.max_speed, physics.max_speed);
    moved.time %= level.period;
    const auto clear = lifted_clear(level, moved);
    if (clear) body = *clear;
    return clear.has_value();
}

bool PlatformerState::ready_in_air(const Playable& playable) const {
    const auto& level = *playable.rules_as<Level>();
    if (level.physics.has_wall_jump() && (is_beside_wall(level, body, -1) || is_beside_wall(level, body, 1)))
        return true;
    return body.air_jumps_used < level.physics.air_jumps;
}

Status PlatformerState::status() const {
    return std::array{Status::playing, Status::won, Status::dead}[std::to_underlying(body.status)];
}

Ending PlatformerState::ending() const {
    Ending end{tick, status(), {body.x, body.y}};
    end.add_to_hash(tick, body.x, body.y, body.vx, body.vy, body.landed, body.status);
    // Only where a level has a use for them, so that the replays of other levels keep their hashes.
    if (const platformer::State basic{body.x, body.y, body.vx, body.vy, body.landed, body.status}; body != basic)
        end.add_to_hash(body.jump_held, body.can_cut, body.climbing, body.coyote, body.air_jumps_used, body.time);
    return end;
}

std::optional<RectF> PlatformerState::player_on_map(const Playable& playable) const {
    const platformer::UnitRect box = body_of(*playable.rules_as<Level>(), body);
    const auto pixels = [](Units units) { return static_cast<double>(units) / units_per_pixel; };
    return RectF{pixels(box.x), pixels(box.y), pixels(box.width), pixels(box.height)};
}

Point feet_pixel(const PlatformerState& state) {
    return {to_pixels(state.body.x), to_pixels(state.body.y)};
}

Rect camera_of(const PlatformerState& state, const Level& level, Size screen) {
    const int left = to_pixels(level.left_of(level.bounds.x)), right = to_pixels(level.left_of(level.bounds.right()));
    const int top = to_pixels(level.top_of(level.bounds.y)), bottom = to_pixels(level.top_of(level.bounds.bottom()));
    // Rounded apart, so that the player stands still on the screen at any steady speed.
    const int x = feet_pixel(state).x + to_pixels(state.lead) - screen.width / 2;
    const int y = to_pixels(state.focus) - screen.height * 3 / 5;
    // The player may jump above the map, and the camera follows.
    const int sky = std::min(top, to_pixels(body_of(level, state.body).y));
    return Rect::at({kept_inside(x, screen.width, left, right, left - (screen.width - (right - left)) / 2),
                     kept_inside(y, screen.height, sky, bottom, bottom - screen.height)},
                    screen);
}

} // namespace gulch::play
