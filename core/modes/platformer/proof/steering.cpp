#include "core/modes/platformer/proof/steering.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace gulch::platformer {
namespace {

// Of the moments at which a key could be let go, at most this many are tried.
constexpr int most_tries = 48;

// A moment on the course.
struct Spot {
    State state;
    std::size_t walk_left = 0; // The ticks within which the player must take off.
    int ticks = 0;
    bool jumped = false; // On the last tick.
    bool arrived = false;
};

class Pilot {
public:
    Pilot(const Lattice& lattice, const Course& course) : lattice_(&lattice), course_(&course) {}

    // One tick in a direction, taking off as soon as that works. Nothing if it leaves the course.
    std::optional<Spot> advance(const Spot& spot, int direction) const {
        const auto tick = [&](bool jump) {
            const State state = step(lattice_->level(), spot.state, {direction, jump});
            return Spot{state, spot.walk_left, spot.ticks + 1, jump, is_goal(state)};
        };
        Spot plain = tick(false);
        if (plain.arrived || flies_true(plain.state)) return plain;
        if (!spot.state.landed) return std::nullopt;
        if (course_->may_jump)
            if (const Spot jump = tick(true); jump.arrived || flies_true(jump.state)) return jump;
        if (!plain.state.landed || plain.state.status != Status::playing || plain.walk_left == 0) return std::nullopt;
        if (!contains(course_->approach[--plain.walk_left], lattice_->pack(plain.state))) return std::nullopt;
        return plain;
    }

    // Each spot on the way while a direction is held, until the goal or the edge of the course.
    std::vector<Spot> hold(Spot spot, int direction) const {
        std::vector<Spot> way;
        while (!spot.arrived) {
            const std::optional<Spot> next = advance(spot, direction);
            if (!next) break;
            way.push_back(spot = *next);
        }
        return way;
    }

private:
    bool is_goal(const State& state) const {
        const Goal& goal = course_->goal;
        if (!goal.phase) return state.status == Status::won;
        return state.status == Status::playing && phase_of(state) == goal.phase &&
               contains(goal.states, lattice_->pack(state));
    }
    bool flies_true(const State& state) const {
        if (state.landed || state.status != Status::playing) return false;
        const auto states = course_->guide.in_air.find(phase_of(state));
        return states != course_->guide.in_air.end() && contains(states->second, lattice_->pack(state));
    }

    const Lattice* lattice_;
    const Course* course_;
};

struct Stretch {
    int direction = 0;
    std::vector<Spot> way;
};

// The direction and time to hold it that gets to the goal, or else lets one more direction get there or farthest.
Stretch best_stretch(const Pilot& pilot, Budget& budget, const Spot& from, int held) {
    std::array<Stretch, 3> options{{{0}, {1}, {-1}}};
    std::ranges::stable_partition(options, [&](const Stretch& option) { return option.direction == held; });
    for (Stretch& option : options) {
        option.way = pilot.hold(from, option.direction);
        if (!option.way.empty() && option.way.back().arrived) return option;
    }

    Stretch* best = &options.front();
    int best_length = 0;
    int farthest = 0;
    for (Stretch& option : options) {
        const int longest = static_cast<int>(option.way.size());
        for (int length = longest; length > 0; length -= ceil_div(longest, most_tries))
            for (const int then : {0, 1, -1}) {
                if (then == option.direction) continue;
                const std::vector<Spot> onward = pilot.hold(option.way[length - 1], then);
                if (!budget.spend(8 * onward.size())) return {};
                const Spot& last = onward.empty() ? option.way[length - 1] : onward.back();
                if (last.arrived) {
                    option.way.resize(length);
                    return option;
                }
                if (last.ticks > farthest) {
                    farthest = last.ticks;
                    best = &option;
                    best_length = length;
                }
            }
    }
    best->way.resize(best_length);
    return *best;
}

} // namespace

std::optional<Progress> steer(const Lattice& lattice, Budget& budget, const Course& course, Progress from,
                              Replay& replay) {
    const Pilot pilot(lattice, course);
    Spot spot{.state = from.state, .walk_left = course.approach.size() - 1};
    while (!spot.arrived) {
        const Stretch stretch = best_stretch(pilot, budget, spot, from.direction);
        if (stretch.way.empty()) return std::nullopt;
        for (const Spot& next : stretch.way)
            append(replay, {stretch.direction, next.jumped});
        spot = stretch.way.back();
        from = {spot.state, stretch.direction};
    }
    return from;
}

} // namespace gulch::platformer
