#include "core/formats/carts/flat_cells.hpp"

#include "core/base/text.hpp"
#include "core/edit/layers.hpp"
#include "core/level/kinds.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

namespace gulch::carts {
namespace {

Result<> lay_under(std::vector<Gid>& flat, const PlacedLayer& placed, Point shift, Rect area,
                   const TileObjection& objection, engines::Losses& losses) {
    const Layer& layer = *placed.layer;
    const std::vector<Gid> cells = layer.tiles()->cells.read(area.moved(-shift));
    for (int index = 0; index < std::ssize(cells); ++index) {
        const Gid gid = cells[index];
        if (gid.empty()) continue;
        const Point cell = area.origin() - shift + Point{index % area.width, index / area.width};
        const auto lose = [&](std::string_view cause) { losses.add(layer, engines::TileUse{gid, cell, 1}, cause); };
        if (!flat[index].empty()) {
            lose("a cart has one layer, and another tile lies above this one");
        } else if (const std::string cause = objection(gid); cause.empty()) {
            if (gid.flags() != 0) lose("a cart cannot flip or turn a tile, so it is written plain");
            flat[index] = {gid.number()};
        } else if (placed.visible) {
            return std::unexpected(engines::cell_error(layer, cell, cause));
        } else {
            lose("left out, since " + cause);
        }
    }
    return {};
}

} // namespace

Result<std::vector<Gid>> flat_cells(const Map& map, Rect area, const TileObjection& objection,
                                    engines::Losses& losses) {
    GULCH_TRY(require_inside(map, area));
    std::vector<PlacedLayer> layers = placed_layers(map);
    std::ranges::reverse(layers);
    std::ranges::stable_partition(layers, &PlacedLayer::visible);
    std::vector<Gid> flat(gulch::area(area.size()));
    for (const PlacedLayer& placed : layers) {
        if (!placed.layer->tiles()) continue;
        if (placed.offset != PointF{}) losses.add(*placed.layer, "its offset is rounded to whole cells");
        GULCH_TRY(lay_under(flat, placed, cell_shift(map, placed.offset), area, objection, losses));
    }
    return flat;
}

void replace_cell(Map& map, Point cell, Gid gid) {
    for (const PlacedLayer& placed : placed_layers(map))
        if (placed.layer->tiles())
            find_layer(map, placed.layer->key)
                ->tiles()
                ->cells.set(cell - cell_shift(map, placed.offset), std::exchange(gid, {}));
}

Result<> require_inside(const Map& map, Rect area) {
    if (map.orientation != Orientation::orthogonal) return fail("a cart can only hold an orthogonal map");
    for (const PlacedLayer& placed : placed_layers(map)) {
        const TileLayer* tiles = placed.layer->tiles();
        if (!tiles) continue;
        const Rect room = area.moved(-cell_shift(map, placed.offset)), used = tiles->cells.bounds();
        if (used.empty() || room.contains(used)) continue;
        std::optional<Point> first;
        tiles->cells.for_each_cell([&](Point cell, Gid) {
            if (!room.contains(cell) && (!first || cell < *first)) first = cell;
        });
        if (!first) continue;
        return std::unexpected(engines::cell_error(
            *placed.layer, *first,
            formatted("the map is too large: the cart has room for {} x {} tiles", area.width, area.height)));
    }
    return {};
}

void report_objects(const Map& map, const std::function<bool(const Object&)>& is_held, engines::Losses& losses) {
    for (const PlacedLayer& placed : placed_layers(map)) {
        if (placed.layer->image()) losses.add(*placed.layer, "a cart holds no image layers");
        if (const ObjectGroup* group = placed.layer->objects())
            for (const Shared<Object>& object : *group->objects)
                if (!is_held(*object)) losses.add(*placed.layer, *object, "a cart holds no objects");
    }
}

} // namespace gulch::carts
