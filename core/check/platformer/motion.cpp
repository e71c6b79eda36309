#include "core/check/platformer/motion.hpp"

#include <algorithm>
#include <utility>

namespace gulch::platformer {
namespace {

// With a key held, the speed changes by one step. The change is its own inverse.
Runs one_step_faster_or_slower(RunSpan states, int top) {
    return united(speeds(states, -top, top - 1), speeds(states, 1 - top, top), one_speed, -one_speed);
}

// The speeds that some input keeps: rest, and top speed either way.
Runs steady(RunSpan states, int top) {
    Runs kept;
    kept.reserve(8);
    for (const int speed : {-top, 0, top})
        kept.append_range(speeds(states, speed, speed));
    return kept;
}

Runs steered(const Lattice& lattice, RunSpan states) {
    const int top = lattice.top_speed();
    const int friction = lattice.friction();
    Runs result = one_step_faster_or_slower(states, top);
    add(result, steady(states, top));
    // A friction of one step does what the opposite key does.
    if (friction > 1) {
        add(result, united(speeds(states, -top, -friction - 1), speeds(states, friction + 1, top), friction * one_speed,
                           -friction * one_speed));
        add(result, positions_of(speeds(states, -friction, friction)));
    }
    return result;
}

Runs before_steering(const Lattice& lattice, RunSpan states) {
    const int top = lattice.top_speed();
    const int friction = lattice.friction();
    Runs result = one_step_faster_or_slower(states, top);
    add(result, steady(states, top));
    if (friction > 1) {
        Runs coasting = united(speeds(states, friction - top, -1), speeds(states, 1, top - friction),
                               -friction * one_speed, friction * one_speed);
        Runs stopping;
        const RunSpan at_rest = speeds(states, 0, 0);
        for (int speed = -friction; speed <= friction; ++speed)
            for (const Run run : at_rest)
                stopping.push_back({run.begin + pack(speed, 0), run.end + pack(speed, 0)});
        add(result, united(coasting, stopping));
    }
    return result;
}

// Moves each run by its speed, times `sign`, and drops what leaves its corridor. Calls hit(position) with the end of
// the corridor when something does.
template <class Hit>
void slide(Runs& states, RunSpan corridors, int sign, Hit hit) {
    if (states.empty()) return;
    MaskCursor cursor(corridors, position_of(states.front().begin));
    auto out = states.begin();
    for (const Run run : states) {
        const int position = position_of(run.begin);
        const Run corridor = *cursor.seek(position);
        const Packed base = run.begin - position;
        const int shift = sign * speed_of(run.begin);
        Run moved{run.begin + shift, run.end + shift};
        if (moved.begin < base + corridor.begin) {
            moved.begin = base + corridor.begin;
            hit(corridor.begin);
        }
        if (moved.end > base + corridor.end) {
            moved.end = base + corridor.end;
            hit(corridor.end - 1);
        }
        if (moved.begin < moved.end) *out++ = moved;
    }
    states.erase(out, states.end());
}

// The states that a wall stops in one of these positions.
Runs running_into_walls(RunSpan at_rest, RunSpan corridors, int top) {
    if (at_rest.empty()) return {};
    Runs left_ends;
    Runs right_ends;
    MaskCursor cursor(corridors, position_of(at_rest.front().begin));
    for (const Run run : at_rest) {
        const Run corridor = *cursor.seek(position_of(run.begin));
        if (run.begin == corridor.begin) left_ends.push_back(corridor);
        if (run.end == corridor.end) right_ends.push_back(corridor);
    }
    Runs states;
    for (int speed = -top; speed < 0 && !left_ends.empty(); ++speed)
        for (const Run corridor : left_ends)
            states.push_back(
                {pack(speed, 0) + corridor.begin, pack(speed, 0) + std::min(corridor.begin - speed, corridor.end)});
    for (int speed = 1; speed <= top && !right_ends.empty(); ++speed)
        for (const Run corridor : right_ends)
            states.push_back(
                {pack(speed, 0) + std::max(corridor.end - speed, corridor.begin), pack(speed, 0) + corridor.end});
    return states;
}

void judge(const Lattice& lattice, Phase phase, Runs states, std::vector<Outcome>& outcomes) {
    const auto keep = [&](Status status, Runs part) {
        if (!part.empty()) outcomes.push_back({phase, status, std::move(part)});
    };
    if (states.empty()) return;
    const int row = lattice.level().row_of(phase.y);
    if (row >= lattice.level().bounds.bottom()) return keep(Status::dead, std::move(states));
    keep(Status::won, take_inside(states, lattice.exits(row)));
    keep(Status::dead, take_inside(states, lattice.hazards(phase.y)));
    keep(Status::playing, std::move(states));
}

} // namespace

Runs move_across(const Lattice& lattice, Units y, RunSpan states) {
    Runs moved = steered(lattice, states);
    std::vector<Run> stopped;
    slide(moved, lattice.corridors(y), 1, [&](Packed position) {
        if (stopped.empty() || stopped.back().begin != position) stopped.push_back({position, position + 1});
    });
    std::erase_if(stopped, [at_rest = speeds(moved, 0, 0)](Run stop) { return contains(at_rest, stop.begin); });
    add(moved, normalised(std::move(stopped)));
    return moved;
}

Runs before_move_across(const Lattice& lattice, Units y, RunSpan states) {
    const RunSpan corridors = lattice.corridors(y);
    Runs before(states.begin(), states.end());
    slide(before, corridors, -1, [](Packed) {});
    add(before, running_into_walls(speeds(states, 0, 0), corridors, lattice.top_speed()));
    return before_steering(lattice, before);
}

std::vector<Outcome> move_up_or_down(const Lattice& lattice, Phase from, bool jump, Runs states) {
    const Level& level = lattice.level();
    const Physics& physics = level.physics;
    const int vy = std::min((jump ? -physics.jump_speed : from.vy) + physics.gravity, physics.max_fall_speed);
    const Units y = from.y + vy;
    const int feet = level.row_of(y);
    const int head = level.row_of(y - physics.body_height + 1);

    std::vector<Outcome> outcomes;
    if (feet > level.row_of(from.y))
        judge(lattice, {0, level.top_of(feet) - 1, true}, take_inside(states, lattice.floors(feet)), outcomes);
    else if (head < level.row_of(from.y - physics.body_height + 1))
        judge(lattice, {0, level.top_of(head + 1) + physics.body_height - 1, false},
              take_inside(states, lattice.ceilings(head)), outcomes);
    judge(lattice, {vy, y, false}, std::move(states), outcomes);
    return outcomes;
}

} // namespace gulch::platformer
