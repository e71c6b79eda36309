#include "playtest/playable.hpp"

#include "core/base/text.hpp"
#include "core/level/mode.hpp"
#include "core/level/resolved.hpp"
#include "playtest/mode.hpp"

#include <algorithm>
#include <utility>

namespace gulch::play {
namespace {

constexpr Size default_screen{1024, 768};
constexpr int min_screen_side = 16;

Result<int> screen_side(const Map& map, std::string_view name, int fallback) {
    GULCH_LET(side, whole_setting(map.properties, name, fallback));
    if (side < min_screen_side || side > max_screen_side)
        return fail(
            formatted("{} is {}, and must be from {} to {} pixels", name, side, min_screen_side, max_screen_side), {},
            find_property(map.properties, name)->origin.line);
    return static_cast<int>(side);
}

} // namespace

Result<Size> declared_screen_size(const Map& map) {
    GULCH_LET(width, screen_side(map, screen_width_property, default_screen.width));
    GULCH_LET(height, screen_side(map, screen_height_property, default_screen.height));
    return Size{width, height};
}

Result<SharedPlayable> read_playable(const Map& map) {
    if (!map.home.is_resolved) return read_resolved(map, read_playable);
    GULCH_LET(mode, mode_of(map));
    GULCH_LET(rules, row_of(mode).read_rules(map));
    GULCH_LET(screen, play_row(mode).screen_size(map));
    const int tick_rate = play_row(mode).tick_rate ? play_row(mode).tick_rate(rules) : ticks_per_second;
    return std::make_shared<const Playable>(map, mode, std::move(rules), screen, tick_rate);
}

} // namespace gulch::play
