#pragma once

#include "core/base/error.hpp"
#include "core/map/map.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <string_view>
#include <vector>

namespace gulch::platformer {

inline constexpr int units_per_pixel = 100;
inline constexpr int unset = -1; // A figure that the map leaves out.
inline constexpr int max_tile_pixels = 4096;
inline constexpr int max_body_tiles = 64;

// Lengths are in units, speeds in units a tick, and accelerations in units a tick each tick.
struct Physics {
    int acceleration = 0; // Also the step of horizontal speed and position.
    int friction = 0;     // In steps of `acceleration`.
    int max_speed = 0;    // With basic physics, a multiple of `acceleration`.
    int gravity = 0;
    int jump_speed = 0;
    int max_fall_speed = 0;
    int body_width = 0;
    int body_height = 0;

    // A map may do without all of these.
    int tick_rate = unset;
    int braking = unset;
    int air_acceleration = unset;
    int air_braking = unset;
    int step_height = unset;
    int release_speed = unset;
    int coyote_ticks = unset;
    int air_jumps = unset;
    int air_jump_speed = unset;
    int wall_jump_speed = unset;
    int wall_push_speed = unset;
    int wall_slide_speed = unset;
    int climb_speed = unset;
    int drop_through = unset; // 0 or 1.

    int half_width() const { return body_width / 2; }
    // The figures in effect, with what stands in for those that are unset.
    int ticks_per_second() const { return tick_rate == unset ? 60 : tick_rate; }
    int acceleration_if(bool landed) const {
        return landed || air_acceleration == unset ? acceleration : air_acceleration;
    }
    int braking_if(bool landed) const {
        if (!landed && air_braking != unset) return air_braking;
        return braking != unset
                   ? braking
                   : static_cast<int>(std::min<std::int64_t>(std::int64_t{friction} * acceleration, max_speed));
    }
    int air_jump() const { return air_jump_speed == unset ? jump_speed : air_jump_speed; }
    int wall_push() const { return wall_push_speed == unset ? max_speed : wall_push_speed; }
    int climb() const { return climb_speed == unset ? std::max(1, max_speed / 2) : climb_speed; }
    // `tile` is in units.
    int highest_step(Size tile) const {
        return step_height != unset ? step_height : std::min(max_speed + units_per_pixel, (tile.height - 1) / 2);
    }
    bool has_wall_jump() const { return wall_jump_speed > 0; }
    // Whether a player moves as if none of the optional figures were set.
    bool is_basic() const;

    friend bool operator==(const Physics&, const Physics&) = default;
};

// What a figure measures. The default of a length or speed grows with that side of the tile.
enum class Scale { count, flag, tile_width, tile_height };

struct PhysicsProperty {
    std::string_view name;
    int Physics::* field;
    Scale scale;
    int default_value; // For 64-pixel tiles.
    int least = 1;
    int most = unset; // Otherwise one tile.

    bool is_length() const { return scale == Scale::tile_width || scale == Scale::tile_height; }
    // "gravity" for "gulch.gravity".
    std::string_view short_name() const { return name.substr(name.find('.') + 1); }
};
inline constexpr auto physics_properties = std::to_array<PhysicsProperty>({
    {"gulch.acceleration", &Physics::acceleration, Scale::tile_width, 26},
    {"gulch.friction", &Physics::friction, Scale::count, 1, 1, 500'000'000},
    {"gulch.max_speed", &Physics::max_speed, Scale::tile_width, 646},
    {"gulch.gravity", &Physics::gravity, Scale::tile_height, 64},
    {"gulch.jump_speed", &Physics::jump_speed, Scale::tile_height, 1520},
    {"gulch.max_fall_speed", &Physics::max_fall_speed, Scale::tile_height, 3200},
    {"gulch.body_width", &Physics::body_width, Scale::tile_width, 3800},
    {"gulch.body_height", &Physics::body_height, Scale::tile_height, 5600},
    {"gulch.tick_rate", &Physics::tick_rate, Scale::count, unset, 1, 1000},
    {"gulch.braking", &Physics::braking, Scale::tile_width, unset},
    {"gulch.air_acceleration", &Physics::air_acceleration, Scale::tile_width, unset},
    {"gulch.air_braking", &Physics::air_braking, Scale::tile_width, unset, 0},
    {"gulch.step_height", &Physics::step_height, Scale::tile_height, unset, 0},
    {"gulch.release_speed", &Physics::release_speed, Scale::tile_height, unset, 0},
    {"gulch.coyote_ticks", &Physics::coyote_ticks, Scale::count, unset, 0, 100},
    {"gulch.air_jumps", &Physics::air_jumps, Scale::count, unset, 0, 10},
    {"gulch.air_jump_speed", &Physics::air_jump_speed, Scale::tile_height, unset},
    {"gulch.wall_jump_speed", &Physics::wall_jump_speed, Scale::tile_height, unset},
    {"gulch.wall_push_speed", &Physics::wall_push_speed, Scale::tile_width, unset, 0},
    {"gulch.wall_slide_speed", &Physics::wall_slide_speed, Scale::tile_height, unset},
    {"gulch.climb_speed", &Physics::climb_speed, Scale::tile_height, unset},
    {"gulch.drop_through", &Physics::drop_through, Scale::flag, unset},
});

// The map's own figures, with the defaults for its tile size where it sets none.
Result<Physics> read_physics(const Map& map);
// The same, with a number for every figure that has one in effect. `tile` is in units.
Physics spelled_out(Physics physics, Size tile);
// A sentence for each of the map's figures that had to be rounded.
std::vector<std::string> roundings(const Map& map, const Physics& physics);
// A speed in pixels a tick, as units.
Result<int> read_speed(const Property& property, int most);
Physics default_physics(Size tile_pixels);
// False while the map is on "default physics".
bool sets_physics(const Map& map);
// Stores the figures that differ from those in effect, and leaves the other properties as they are.
void write_physics(Map& map, const Physics& physics);

// Does that to each map that it is given, and fails on one that these physics do not suit.
std::function<Result<>(Map&)> giving(const Physics& physics);

// 1520 gives "15.2".
std::string pixels_text(std::int64_t units);

} // namespace gulch::platformer
