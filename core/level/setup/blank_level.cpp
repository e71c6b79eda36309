#include "core/level/setup/blank_level.hpp"

#include "core/edit/new_map.hpp"
#include "core/edit/within_limits.hpp"
#include "core/modes/canyon/rules/workshop.hpp"
#include "core/level/setup/markers.hpp"
#include "core/level/setup/setup.hpp"

#include <algorithm>

namespace gulch::setup {
namespace {

Result<Map> blank_level(Mode mode, Size cells, Size tile) {
    Map map = new_map(Orientation::orthogonal, cells, tile);
    add_layer(map, LayerType::tiles, "Level");
    GULCH_TRY(check_limits(map));
    GULCH_TRY(apply_setup(map, {.mode = mode}));
    return map;
}

} // namespace

Result<Map> blank_platformer(Size cells, Size tile) {
    GULCH_LET(map, blank_level(Mode::platformer, cells, tile));
    const int inset = std::min(2, cells.width / 4), row = std::max(0, cells.height - 3);
    GULCH_TRY(place_start(map, {inset, row}));
    GULCH_TRY(place_exit(map, {cells.width - 1 - inset, row}));
    return map;
}

Result<Map> blank_canyon(Size tile) {
    constexpr int regions = 6;
    constexpr Size region = canyon::default_region_size;
    GULCH_LET(map, blank_level(Mode::canyon, {regions * (region.width + 1) - 1, region.height}, tile));
    GULCH_TRY(canyon::add_regions_from_grid(map, {.gap = {1, 0}, .skip_empty = false}));
    return map;
}

} // namespace gulch::setup
