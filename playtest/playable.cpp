#include "playtest/playable.hpp"

#include "core/base/text.hpp"
#include "playtest/canyon/state.hpp"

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

Result<Playable> read_canyon(const Map& map) {
    GULCH_LET(pool, canyon::read_pool(map));
    constexpr int max_tile_side = 256;
    const Size tile = map.tile_size;
    if (std::max(tile.width, tile.height) > max_tile_side)
        return fail(formatted("a canyon can be played with tiles of at most {} pixels a side", max_tile_side));
    return Playable{map, std::move(pool), {tile.width * screen_cells, tile.height * screen_cells}};
}

Result<Playable> read_platformer(const Map& map) {
    GULCH_LET(level, platformer::read_level(map));
    GULCH_LET(width, screen_side(map, screen_width_property, default_screen.width));
    GULCH_LET(height, screen_side(map, screen_height_property, default_screen.height));
    return Playable{map, std::move(level), {width, height}};
}

} // namespace

Result<SharedPlayable> read_playable(const Map& map) {
    GULCH_LET(mode, mode_of(map));
    GULCH_LET(playable, mode == Mode::canyon ? read_canyon(map) : read_platformer(map));
    return std::make_shared<const Playable>(std::move(playable));
}

} // namespace gulch::play
