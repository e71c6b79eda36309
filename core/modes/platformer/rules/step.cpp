#include "core/modes/platformer/rules/step.hpp"

#include <algorithm>
#include <cstdlib>

namespace gulch::platformer {
namespace {

template <class Test>
bool any_cell(const Level& level, Rect area, Test test) {
    area = area.intersected(level.bounds);
    for (int y = area.y; y < area.bottom(); ++y)
        for (int x = area.x; x < area.right(); ++x)
            if (test(level.cells[level.index_of({x, y})])) return true;
    return false;
}

bool is_solid(Cell cell) {
    return cell.solid;
}

bool is_wall(const Level& level, int column, Rect body) {
    return column < level.bounds.x || column >= level.bounds.right() ||
           any_cell(level, {column, body.y, 1, body.height}, is_solid);
}

int steered(const Physics& physics, int vx, int direction) {
    if (direction != 0) return std::clamp(vx + direction * physics.acceleration, -physics.max_speed, physics.max_speed);
    const int loss = static_cast<int>(std::min<Units>(Units{physics.friction} * physics.acceleration, std::abs(vx)));
    return vx > 0 ? vx - loss : vx + loss;
}

// No speed is above a tile a tick, so the leading edge enters at most one column, and only that can stop the body.
void move_across(const Level& level, State& state) {
    if (state.vx == 0) return;
    const int stride = state.vx > 0 ? level.physics.acceleration : -level.physics.acceleration;
    const int half = level.physics.half_width();
    const Units edge = state.vx > 0 ? state.x + half - 1 : state.x - half;
    const int column = level.column_of(edge + state.vx);
    if (column != level.column_of(edge) && is_wall(level, column, cells_of_body(level, state))) {
        const Units room = state.vx > 0 ? level.left_of(column) - 1 - edge : edge - level.left_of(column + 1);
        const Units free_steps = room / std::abs(stride);
        state.x += free_steps * stride;
        state.vx = 0;
        return;
    }
    state.x += state.vx;
}

void move_up_or_down(const Level& level, State& state) {
    const Physics& physics = level.physics;
    const Rect before = cells_of_body(level, state);
    state.vy = static_cast<int>(std::min<Units>(Units{state.vy} + physics.gravity, physics.max_fall_speed));
    state.y += state.vy;
    state.landed = false;

    const Rect after = cells_of_body(level, state);
    const int feet = after.bottom() - 1;
    if (after.bottom() > before.bottom() &&
        any_cell(level, {after.x, feet, after.width, 1}, [](Cell cell) { return cell.holds_feet(); })) {
        state.y = level.top_of(feet) - 1;
        state.vy = 0;
        state.landed = true;
    } else if (after.y < before.y && any_cell(level, {after.x, after.y, after.width, 1}, is_solid)) {
        state.y = level.top_of(after.y + 1) + physics.body_height - 1;
        state.vy = 0;
    }
}

Status status_of(const Level& level, const State& state) {
    if (level.at({level.column_of(state.x), level.row_of(state.y)}).exit) return Status::won;
    const bool dies = state.y >= level.top_of(level.bounds.bottom()) ||
                      any_cell(level, cells_of_body(level, state), [](Cell cell) { return cell.hazard; });
    return dies ? Status::dead : Status::playing;
}

} // namespace

State state_at(const Level& level, Point cell) {
    return {.x = level.left_of(cell.x) + level.tile.width / 2, .y = level.top_of(cell.y + 1) - 1};
}

UnitRect body_of(const Level& level, const State& state) {
    const Units half = level.physics.half_width();
    return {state.x - half, state.y - level.physics.body_height + 1, 2 * half, level.physics.body_height};
}

Rect cells_of_body(const Level& level, const State& state) {
    const UnitRect body = body_of(level, state);
    return Rect::from_edges(level.column_of(body.x), level.row_of(body.y), level.column_of(body.right() - 1) + 1,
                            level.row_of(body.bottom() - 1) + 1);
}

bool body_fits(const Level& level, const State& state) {
    const Rect body = cells_of_body(level, state);
    return body.x >= level.bounds.x && body.right() <= level.bounds.right() && !any_cell(level, body, is_solid);
}

State step(const Level& level, State state, Input input) {
    if (state.status != Status::playing) return state;
    state.vx = steered(level.physics, state.vx, input.direction);
    if (input.jump && state.landed) state.vy = -level.physics.jump_speed;
    move_across(level, state);
    move_up_or_down(level, state);
    state.status = status_of(level, state);
    return state;
}

} // namespace gulch::platformer
