#include "core/check/platformer/ledge.hpp"

#include "core/check/platformer/motion.hpp"

#include <cstdlib>

namespace gulch::platformer {
namespace {

// At each speed, the ledge less what trim(speed) takes off its left end if positive, or its right end if negative.
template <class Trim>
Runs trimmed_by_speed(const Lattice& lattice, Ledge ledge, Trim trim) {
    Runs states;
    states.reserve(2 * lattice.top_speed() + 1);
    for (int speed = -lattice.top_speed(); speed <= lattice.top_speed(); ++speed) {
        Run run{ledge.positions.begin + pack(speed, 0), ledge.positions.end + pack(speed, 0)};
        const Packed steps = trim(speed);
        (steps > 0 ? run.begin : run.end) += steps;
        if (run.begin < run.end) states.push_back(run);
    }
    return states;
}

} // namespace

Runs from_rest(const Lattice& lattice, Ledge ledge) {
    // The shortest run-up to a speed is 1 + 2 + ... + speed.
    return trimmed_by_speed(lattice, ledge, [](Packed speed) { return speed * (std::abs(speed) + 1) / 2; });
}

Runs able_to_stop(const Lattice& lattice, Ledge ledge) {
    const RunSpan corridors = lattice.corridors(ledge.y);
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

Runs walk(const Lattice& lattice, Ledge ledge, RunSpan states) {
    return inside(move_across(lattice, ledge.y, states), {&ledge.positions, 1});
}

Runs walk_back(const Lattice& lattice, Ledge ledge, RunSpan states) {
    return inside(before_move_across(lattice, ledge.y, states), {&ledge.positions, 1});
}

} // namespace gulch::platformer
