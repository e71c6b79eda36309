#pragma once

#include "core/modes/platformer/rules/physics.hpp"

#include <optional>
#include <span>
#include <string_view>

namespace gulch::platformer {

// The movement of a well-known kind of game.
struct Preset {
    std::string_view name;
    std::string_view about;
    int tile_pixels = 0; // The figures are for tiles of this size, and scale with them. With 0 they never scale.
    Physics physics;     // Without a body. A fall speed of 0 has no limit of its own.
};
std::span<const Preset> presets();

// With the body of `physics`. Nothing if a speed would be above a tile a tick. `tile` is in units.
std::optional<Physics> with_preset(const Physics& physics, Size tile, const Preset& preset);

} // namespace gulch::platformer
