#include "editor/app/tileset_sheet.hpp"

#include "core/edit/new_map.hpp"
#include "core/edit/tilesets.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace gulch::app {

Map sheet_map(MapTileset tileset) {
    Map map = new_map(Orientation::orthogonal, {1, 1}, {1, 1});
    map.tilesets.push_back(std::move(tileset));
    add_layer(map, LayerType::tiles);
    map.layers.front().locked = true;
    lay_out_sheet(map);
    return map;
}

void lay_out_sheet(Map& map) {
    const MapTileset& entry = map.tilesets.front();
    const Tileset& tileset = *entry.tileset;
    std::vector<TileId> ids(std::from_range, std::views::keys(tileset.tiles));
    if (!tileset.is_collection())
        ids.assign_range(std::views::iota(0, std::clamp(tileset.tile_count(), 0, max_sheet_tiles)));
    const int count = static_cast<int>(ids.size());
    const int columns = std::max(1, tileset.is_collection() ? static_cast<int>(std::ceil(std::sqrt(count)))
                                                            : std::min(tileset.columns(), count));
    map.size = {columns, std::max(1, ceil_div(count, columns))};
    map.tile_size = tileset.tile_size.empty() ? Size{16, 16} : tileset.tile_size;
    CellGrid cells;
    for (int index = 0; index < count; ++index)
        cells.set({index % columns, index / columns}, entry.gid_of(ids[index]));
    map.layers.front().tiles()->cells = std::move(cells);
}

} // namespace gulch::app
