#include "core/modes/platformer/proof/motion.hpp"

#include <algorithm>
#include <cstdlib>
#include <ranges>
#include <utility>

namespace gulch::platformer {
namespace {

// At each speed, the ledge less what trim(speed) takes off its left end if positive, or its right end if negative.
template <class Trim>
Intervals trimmed_by_speed(const Lattice& lattice, Ledge ledge, Trim trim) {
    Intervals states;
    states.reserve(2 * lattice.top_speed() + 1);
    for (int speed = -lattice.top_speed(); speed <= lattice.top_speed(); ++speed) {
        Interval interval{ledge.positions.begin + pack(speed, 0), ledge.positions.end + pack(speed, 0)};
        const Packed steps = trim(speed);
        (steps > 0 ? interval.begin : interval.end) += steps;
        if (interval.begin < interval.end) states.push_back(interval);
    }
    return states;
}

} // namespace

Intervals from_rest(const Lattice& lattice, Ledge ledge) {
    // The shortest run-up to a speed is 1 + 2 + ... + speed.
    return trimmed_by_speed(lattice, ledge, [](Packed speed) { return speed * (std::abs(speed) + 1) / 2; });
}

Intervals able_to_stop(const Lattice& lattice, Ledge ledge) {
    const IntervalSpan corridors = lattice.corridors(ledge.y);
    const bool left_wall = !contains(corridors, ledge.positions.begin - 1);
    const bool right_wall = !contains(corridors, ledge.positions.end);
    // Letting go brakes hardest.
    return trimmed_by_speed(lattice, ledge, [&](Packed speed) -> Packed {
        if (speed < 0 ? left_wall : right_wall) return 0;
        const Packed ticks = std::abs(speed) / lattice.friction();
        const Packed skid = ticks * std::abs(speed) - lattice.friction() * ticks * (ticks + 1) / 2;
        return speed < 0 ? skid : -skid;
    });
}

Intervals walk(const Lattice& lattice, Ledge ledge, IntervalSpan states) {
    return inside(move_across(lattice, ledge.y, states), {&ledge.positions, 1});
}

Intervals walk_back(const Lattice& lattice, Ledge ledge, IntervalSpan states) {
    return inside(before_move_across(lattice, ledge.y, states), {&ledge.positions, 1});
}

namespace {

// Speed changes by one step either way, or stays as it is at rest and at top speed. The change is its own inverse.
Intervals within_one_step(IntervalSpan states, int top) {
    const auto only = [&](IntervalSpan::iterator first, int speed) {
        return IntervalSpan(first, std::find_if(first, states.end(),
                                                [&](Interval interval) { return speed_of(interval.begin) > speed; }));
    };
    const IntervalSpan lowest = only(states.begin(), -top);
    const IntervalSpan next_lowest = only(lowest.end(), 1 - top);
    const IntervalSpan leftward = only(first_ending_after(states, pack(-1, 0)), -1);
    const IntervalSpan at_rest = only(leftward.end(), 0);
    const IntervalSpan rightward = only(at_rest.end(), 1);
    const IntervalSpan next_highest = only(first_ending_after(states, pack(top - 1, 0)), top - 1);
    const IntervalSpan highest(next_highest.end(), states.end());

    Intervals result;
    result.reserve(2 * states.size() + at_rest.size());
    append_united(result, lowest, next_lowest, 0, -one_speed);
    append_united(result, {states.begin(), leftward.begin()}, {next_lowest.end(), at_rest.end()}, one_speed,
                  -one_speed);
    append_united(result, united(leftward, rightward, one_speed, -one_speed), at_rest);
    append_united(result, {at_rest.begin(), next_highest.begin()}, {rightward.end(), states.end()}, one_speed,
                  -one_speed);
    append_united(result, next_highest, highest, one_speed, 0);
    return result;
}

Intervals steered(const Lattice& lattice, IntervalSpan states) {
    const int top = lattice.top_speed();
    const int friction = lattice.friction();
    Intervals result = within_one_step(states, top);
    // A friction of one step does what the opposite key does.
    if (friction > 1) {
        add(result, united(speeds(states, -top, -friction - 1), speeds(states, friction + 1, top), friction * one_speed,
                           -friction * one_speed));
        add(result, positions_of(speeds(states, -friction, friction)));
    }
    return result;
}

Intervals before_steering(const Lattice& lattice, IntervalSpan states) {
    const int top = lattice.top_speed();
    const int friction = lattice.friction();
    Intervals result = within_one_step(states, top);
    if (friction > 1) {
        Intervals coasting = united(speeds(states, friction - top, -1), speeds(states, 1, top - friction),
                                    -friction * one_speed, friction * one_speed);
        Intervals stopping;
        const IntervalSpan at_rest = speeds(states, 0, 0);
        for (int speed = -friction; speed <= friction; ++speed)
            for (const Interval interval : at_rest)
                stopping.push_back({interval.begin + pack(speed, 0), interval.end + pack(speed, 0)});
        add(result, united(coasting, stopping));
    }
    return result;
}

// Moves each interval by its speed, times `sign`, and drops what leaves its corridor. Returns the ends of corridors
// that something ran into.
Intervals slide(Intervals& states, IntervalSpan all_corridors, int sign) {
    const IntervalSpan corridors = intervals_near(all_corridors, states);
    struct Hits {
        bool left = false;
        bool right = false;
    };
    std::vector<Hits> hits(corridors.size());
    MaskCursor cursor(corridors);
    auto out = states.begin();
    for (const Interval interval : states) {
        const int position = position_of(interval.begin);
        const auto corridor = cursor.seek(position);
        const Interval room = shifted(*corridor, interval.begin - position);
        Interval moved = shifted(interval, sign * speed_of(interval.begin));
        if (moved.begin < room.begin) {
            moved.begin = room.begin;
            hits[corridor - corridors.begin()].left = true;
        }
        if (moved.end > room.end) {
            moved.end = room.end;
            hits[corridor - corridors.begin()].right = true;
        }
        if (moved.begin < moved.end) *out++ = moved;
    }
    states.erase(out, states.end());

    Intervals ends;
    for (const auto [corridor, hit] : std::views::zip(corridors, hits)) {
        if (hit.left) extend(ends, {corridor.begin, corridor.begin + 1});
        if (hit.right) extend(ends, {corridor.end - 1, corridor.end});
    }
    return ends;
}

// The states that a wall stops in one of these positions.
Intervals running_into_walls(IntervalSpan at_rest, IntervalSpan corridors, int top) {
    if (at_rest.empty()) return {};
    Intervals left_ends;
    Intervals right_ends;
    MaskCursor cursor(intervals_near(corridors, at_rest));
    for (const Interval interval : at_rest) {
        const Interval corridor = *cursor.seek(position_of(interval.begin));
        if (interval.begin == corridor.begin) left_ends.push_back(corridor);
        if (interval.end == corridor.end) right_ends.push_back(corridor);
    }
    Intervals states;
    for (int speed = -top; speed < 0 && !left_ends.empty(); ++speed)
        for (const Interval corridor : left_ends)
            states.push_back(
                {pack(speed, 0) + corridor.begin, pack(speed, 0) + std::min(corridor.begin - speed, corridor.end)});
    for (int speed = 1; speed <= top && !right_ends.empty(); ++speed)
        for (const Interval corridor : right_ends)
            states.push_back(
                {pack(speed, 0) + std::max(corridor.end - speed, corridor.begin), pack(speed, 0) + corridor.end});
    return states;
}

void judge(const Lattice& lattice, Phase phase, Intervals states, std::vector<Outcome>& outcomes) {
    const auto keep = [&](Status status, Intervals part) {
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

Intervals move_across(const Lattice& lattice, Units y, IntervalSpan states) {
    Intervals moved = steered(lattice, states);
    if (const Intervals stopped = slide(moved, lattice.corridors(y), 1); !stopped.empty()) {
        const IntervalSpan at_rest = speeds(moved, 0, 0);
        const Intervals with_stopped = united(at_rest, stopped);
        const auto first = moved.begin() + (at_rest.data() - moved.data());
        moved.insert_range(moved.erase(first, first + std::ssize(at_rest)), with_stopped);
    }
    return moved;
}

Intervals before_move_across(const Lattice& lattice, Units y, IntervalSpan states) {
    const IntervalSpan corridors = lattice.corridors(y);
    Intervals before(states.begin(), states.end());
    slide(before, corridors, -1);
    add(before, running_into_walls(speeds(states, 0, 0), corridors, lattice.top_speed()));
    return before_steering(lattice, before);
}

std::vector<Outcome> move_up_or_down(const Lattice& lattice, Phase from, bool jump, Intervals states) {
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
