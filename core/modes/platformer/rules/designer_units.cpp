#include "core/modes/platformer/rules/designer_units.hpp"

#include "core/base/text.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <ranges>

namespace gulch::platformer {
namespace {

constexpr std::size_t longest_arc = 4096; // In ticks.

Units height_of(Units jump_speed, Units gravity) {
    const Units ticks = jump_speed / gravity;
    return ticks * jump_speed - gravity * ticks * (ticks + 1) / 2;
}

std::int64_t ticks_in_air(const Physics& physics) {
    std::int64_t ticks = 0;
    Units y = 0;
    for (Units vy = -physics.jump_speed; y <= 0; ++ticks) {
        if (vy == physics.max_fall_speed) return ticks + -y / vy + 1;
        vy = std::min<Units>(vy + physics.gravity, physics.max_fall_speed);
        y += vy;
    }
    return ticks;
}

int nearest(double value, int most) {
    return std::clamp(floor_to_int(value + 0.5), 1, most);
}

// The first of 1 to `most` that passes, or else `most`.
template <class Test>
int first_that(int most, Test passes) {
    const auto values = std::views::iota(1, most);
    return 1 + static_cast<int>(std::ranges::partition_point(values, std::not_fn(passes)) - values.begin());
}

Physics with_top_speed(Physics physics, Size tile, int speed) {
    physics.max_speed = speed;
    if (!physics.is_basic()) return physics;
    const int steps = nearest(static_cast<double>(speed) / physics.acceleration, tile.width / physics.acceleration);
    physics.max_speed = steps * physics.acceleration;
    return physics;
}

} // namespace

Jump jump_of(const Physics& physics, Size tile) {
    const std::int64_t ticks = ticks_in_air(physics);
    return {.height = static_cast<double>(height_of(physics.jump_speed, physics.gravity)) / tile.height,
            .length = static_cast<double>(ticks) * physics.max_speed / tile.width,
            .ticks = ticks};
}

double shown_tiles(double exact) {
    return std::floor(exact * 100 + 1e-9) / 100;
}

std::string describe(const Jump& jump) {
    const auto in_tiles = [](double exact) {
        return formatted("{} tile{}", shown_tiles(exact), shown_tiles(exact) == 1 ? "" : "s");
    };
    return formatted("{} high and {} long", in_tiles(jump.height), in_tiles(jump.length));
}

std::vector<UnitPoint> jump_arc(const Physics& physics, Units drop, JumpStyle style) {
    std::vector<UnitPoint> arc{{}};
    int air_jumps = style == JumpStyle::with_air_jumps ? physics.air_jumps : 0;
    for (Units vy = -physics.jump_speed; arc.back().y <= drop && arc.size() < longest_arc;) {
        if (style == JumpStyle::short_hop && arc.size() == 2 && physics.release_speed != unset)
            vy = std::max<Units>(vy, -physics.release_speed);
        if (vy + physics.gravity > 0 && air_jumps-- > 0) vy = -physics.air_jump();
        vy = std::min<Units>(vy + physics.gravity, physics.max_fall_speed);
        arc.push_back(arc.back() + UnitPoint{physics.max_speed, vy});
    }
    return arc;
}

double pixels_per_second(const Physics& physics, int units_per_tick) {
    return static_cast<double>(units_per_tick) * physics.ticks_per_second() / units_per_pixel;
}

double pixels_per_second_squared(const Physics& physics, int units_per_tick_squared) {
    return pixels_per_second(physics, units_per_tick_squared) * physics.ticks_per_second();
}

int speed_from(const Physics& physics, double pixels_per_second, int most) {
    return nearest(pixels_per_second * units_per_pixel / physics.ticks_per_second(), most);
}

int acceleration_from(const Physics& physics, double pixels_per_second_squared, int most) {
    return speed_from(physics, pixels_per_second_squared / physics.ticks_per_second(), most);
}

Physics with_run_speed(Physics physics, Size tile, double pixels_per_second) {
    const int speed = speed_from(physics, pixels_per_second, tile.width);
    if (accelerates_instantly(physics) || speed < physics.acceleration) physics.acceleration = speed;
    return with_top_speed(physics, tile, speed);
}

Physics with_acceleration(Physics physics, Size tile, int acceleration) {
    physics.acceleration = std::clamp(acceleration, 1, physics.max_speed);
    return with_top_speed(physics, tile, physics.max_speed);
}

Physics with_jump(Physics physics, Size tile, double height_in_tiles, double length_in_tiles) {
    const double height = std::ceil(height_in_tiles * tile.height - 1e-6);
    const auto under = [&](int gravity) {
        physics.gravity = gravity;
        physics.jump_speed = first_that(
            tile.height, [&](int speed) { return static_cast<double>(height_of(speed, gravity)) >= height; });
        return physics;
    };
    const auto excess = [&](int gravity) { return jump_of(under(gravity), tile).length - length_in_tiles; };
    const int heaviest = first_that(
        tile.height, [&](int gravity) { return static_cast<double>(height_of(tile.height, gravity + 1)) < height; });
    const int gravity = first_that(heaviest, [&](int tried) { return excess(tried) <= 0; });
    return under(gravity > 1 && excess(gravity - 1) < -excess(gravity) ? gravity - 1 : gravity);
}

} // namespace gulch::platformer
