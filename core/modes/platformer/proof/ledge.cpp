#include "core/modes/platformer/proof/ledge.hpp"

#include "core/modes/platformer/proof/motion.hpp"

#include <cstdlib>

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

} // namespace gulch::platformer
