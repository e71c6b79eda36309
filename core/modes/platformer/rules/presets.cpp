#include "core/modes/platformer/rules/presets.hpp"

#include <algorithm>
#include <array>

namespace gulch::platformer {

std::span<const Preset> presets() {
    // clang-format off
    static constexpr std::array<Preset, 5> all{{
        {"Godot template", "CharacterBody2D's script: runs at 300 px/s and jumps at 400, under a gravity of 980.", 0,
         {.acceleration = 500, .friction = 1, .max_speed = 500, .gravity = 27, .jump_speed = 667}},
        {"Phaser tutorial",
         "Runs at 160 px/s and jumps at 330, under a gravity of 300. That rounds to 288, so the jump speed is a "
         "little less, for the same height.", 0,
         {.acceleration = 267, .friction = 1, .max_speed = 267, .gravity = 8, .jump_speed = 538}},
        {"Arcade tutorial", "Runs 5 pixels a frame and jumps at 20, under a gravity of 1.", 0,
         {.acceleration = 500, .friction = 1, .max_speed = 500, .gravity = 100, .jump_speed = 2000}},
        {"PICO-8 climber", "30 ticks a second, a low jump, coyote time and wall jumps. Scales with the tiles.", 8,
         {.acceleration = 60, .friction = 1, .max_speed = 100, .gravity = 21, .jump_speed = 221, .max_fall_speed = 200,
          .tick_rate = 30, .air_acceleration = 40, .air_braking = 40, .coyote_ticks = 6, .wall_jump_speed = 221,
          .wall_push_speed = 200, .wall_slide_speed = 40}},
        {"Tight and modern", "Quick to start and stop, with a short hop and coyote time. Scales with the tiles.", 16,
         {.acceleration = 40, .friction = 1, .max_speed = 200, .gravity = 30, .jump_speed = 580, .max_fall_speed = 600,
          .air_acceleration = 20, .air_braking = 20, .release_speed = 200, .coyote_ticks = 6, .drop_through = 1}},
    }};
    // clang-format on
    return all;
}

std::optional<Physics> with_preset(const Physics& physics, Size tile, const Preset& preset) {
    Physics made = preset.physics;
    for (const PhysicsProperty& figure : physics_properties) {
        int& value = made.*figure.field;
        if (!figure.is_length() || value <= 0) continue;
        const int side = figure.scale == Scale::tile_width ? tile.width : tile.height;
        if (const int own = preset.tile_pixels * units_per_pixel; own > 0)
            value = std::max(1, static_cast<int>((std::int64_t{value} * side + own / 2) / own));
        if (value > side) return std::nullopt;
    }
    if (made.max_fall_speed == 0) made.max_fall_speed = tile.height;
    made.body_width = physics.body_width;
    made.body_height = physics.body_height;
    return made;
}

} // namespace gulch::platformer
