#pragma once

#include "core/modes/platformer/rules/level.hpp"

#include <string>
#include <vector>

// Physics in a designer's own figures. Each `with_` function gives the nearest physics that the rules allow. `tile`
// is in units.
namespace gulch::platformer {

// A jump from flat ground back to it, at top speed.
struct Jump {
    double height = 0; // In tiles.
    double length = 0; // In tiles.
    std::int64_t ticks = 0;
};
Jump jump_of(const Physics& physics, Size tile);
// Rounded down to two places, so that "3 tiles high" always clears three tiles.
double shown_tiles(double exact);
// "2.7 tiles high and 4.77 tiles long"
std::string describe(const Jump& jump);

// A short hop lets go after one tick. Each air jump comes at the top of the jump before it.
enum class JumpStyle { full, short_hop, with_air_jumps };
// The feet at each tick of that jump to the right, from where they left the ground until they are `drop` below it.
std::vector<UnitPoint> jump_arc(const Physics& physics, Units drop, JumpStyle style = JumpStyle::full);

double pixels_per_second(const Physics& physics, int units_per_tick);
double pixels_per_second_squared(const Physics& physics, int units_per_tick_squared);
// The nearest whole number of units from 1 to `most`.
int speed_from(const Physics& physics, double pixels_per_second, int most);
int acceleration_from(const Physics& physics, double pixels_per_second_squared, int most);

// Top speed comes in one tick.
inline bool accelerates_instantly(const Physics& physics) {
    return physics.acceleration == physics.max_speed;
}
// Instant acceleration stays instant.
Physics with_run_speed(Physics physics, Size tile, double pixels_per_second);
// An acceleration of `max_speed` or more is instant.
Physics with_acceleration(Physics physics, Size tile, int acceleration);
// Sets gravity and jump speed. The jump is never lower than asked, unless that takes more than a tile a tick.
Physics with_jump(Physics physics, Size tile, double height_in_tiles, double length_in_tiles);

} // namespace gulch::platformer
