#pragma once

#include "core/base/error.hpp"
#include "core/map/map.hpp"

#include <array>
#include <functional>
#include <string_view>

namespace gulch::platformer {

inline constexpr int units_per_pixel = 100;
inline constexpr int ticks_per_second = 60;
inline constexpr int max_tile_pixels = 4096;
inline constexpr int max_body_tiles = 64;

// Lengths are in units, speeds in units a tick, and accelerations in units a tick each tick.
struct Physics {
    int acceleration = 0; // Also the step of horizontal speed and position.
    int friction = 0;     // In steps of `acceleration`.
    int max_speed = 0;    // A multiple of `acceleration`.
    int gravity = 0;
    int jump_speed = 0;
    int max_fall_speed = 0;
    int body_width = 0;
    int body_height = 0;

    int half_width() const { return body_width / 2; }
    friend bool operator==(const Physics&, const Physics&) = default;
};

// Which side of the tile a default grows with. Friction is a plain count.
enum class Scale { none, tile_width, tile_height };

struct PhysicsProperty {
    std::string_view name;
    int Physics::* field;
    Scale scale;
    int default_value; // For 64-pixel tiles.

    // "gravity" for "gulch.gravity".
    std::string_view short_name() const { return name.substr(name.find('.') + 1); }
};
inline constexpr std::array<PhysicsProperty, 8> physics_properties{{
    {"gulch.acceleration", &Physics::acceleration, Scale::tile_width, 26},
    {"gulch.friction", &Physics::friction, Scale::none, 1},
    {"gulch.max_speed", &Physics::max_speed, Scale::tile_width, 646},
    {"gulch.gravity", &Physics::gravity, Scale::tile_height, 64},
    {"gulch.jump_speed", &Physics::jump_speed, Scale::tile_height, 1520},
    {"gulch.max_fall_speed", &Physics::max_fall_speed, Scale::tile_height, 3200},
    {"gulch.body_width", &Physics::body_width, Scale::tile_width, 3800},
    {"gulch.body_height", &Physics::body_height, Scale::tile_height, 5600},
}};

// The map's own figures, with the defaults for its tile size where it sets none.
Result<Physics> read_physics(const Map& map);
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
