#pragma once

#include "core/modes/canyon/rules/pool.hpp"
#include "core/modes/platformer/rules/level.hpp"

#include <memory>
#include <string_view>
#include <variant>

namespace gulch::play {

inline constexpr std::string_view screen_width_property = "gulch.screen_width";
inline constexpr std::string_view screen_height_property = "gulch.screen_height";
inline constexpr int max_screen_side = 4096;

// One version of a map, read for play.
struct Playable {
    Map map;
    std::variant<canyon::Pool, platformer::Level> rules;
    Size screen; // In map pixels.

    // Each is null in the other mode.
    const canyon::Pool* pool() const { return std::get_if<canyon::Pool>(&rules); }
    const platformer::Level* level() const { return std::get_if<platformer::Level>(&rules); }
    Mode mode() const { return pool() ? Mode::canyon : Mode::platformer; }
};
using SharedPlayable = std::shared_ptr<const Playable>;

// The error says why the map cannot be played.
Result<SharedPlayable> read_playable(const Map& map);

} // namespace gulch::play
