#include "core/edit/stamp.hpp"

#include "core/edit/carry.hpp"
#include "core/edit/cells.hpp"
#include "core/edit/layers.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace gulch {
namespace {

// Takes a stamp whose cells lie in `frame`, and numbers them from its corner.
Stamp framed(Stamp stamp, Rect frame) {
    for (StampLayer& layer : stamp.layers)
        layer.cells = moved(layer.cells, Shift::by(-frame.origin()));
    stamp.size = frame.size();
    stamp.geometry = stamp.geometry.seen_from(frame.origin());
    return stamp;
}

Stamp from_layers(const Map& map, std::vector<StampLayer> layers, Rect frame) {
    const bool layered = layers.size() > 1;
    std::erase_if(layers, [](const StampLayer& layer) { return layer.cells.bounds().empty(); });
    if (layers.empty()) return {};
    TilesetUse use(map);
    for (const StampLayer& layer : layers)
        layer.cells.for_each_cell([&](Point, Gid gid) { use.note(gid); });
    return framed({.layers = std::move(layers),
                   .geometry = GridGeometry::of(map),
                   .tilesets = use.tilesets(),
                   .layered = layered},
                  frame);
}

} // namespace

Stamp make_stamp(const Map& map, Size size, std::span<const Gid> cells) {
    StampLayer layer;
    layer.cells.write(Rect::at({}, size), cells);
    return from_layers(map, {layer}, Rect::at({}, size));
}

Stamp make_stamp(const Map& map, Gid gid) {
    return make_stamp(map, {1, 1}, std::array{gid});
}

Stamp capture_stamp(const Map& map, std::span<const LayerKey> layers, const CellSelection& cells) {
    std::vector<StampLayer> captured;
    for (const PlacedLayer& placed : layers_within(map, layers))
        if (const TileLayer* tiles = placed.layer->tiles(); tiles && placed.visible)
            captured.push_back({placed.layer->key, placed.layer->name, cropped(tiles->cells, cells)});
    return from_layers(map, std::move(captured), cells.bounds());
}

Stamp turned(const Stamp& stamp, Turn turn) {
    if (stamp.empty()) return stamp;
    const GridGeometry geometry = stamp.geometry;
    Stamp result = stamp;
    Rect frame;
    for (StampLayer& layer : result.layers) {
        layer.cells = turned(layer.cells, geometry, turn);
        frame = frame.united(layer.cells.bounds());
    }
    // Empty margins turn with the cells, where a rectangle stays a rectangle.
    if (!geometry.staggered())
        frame = unit_rect(geometry.turned(Point{}, turn))
                    .united(unit_rect(geometry.turned(Point{stamp.size.width - 1, stamp.size.height - 1}, turn)));
    return framed(std::move(result), frame);
}

TilePicker::TilePicker(const Stamp& stamp) {
    std::map<Gid, double> counts;
    for (const StampLayer& layer : stamp.layers)
        layer.cells.for_each_cell([&](Point, Gid gid) { ++counts[gid]; });
    const Map numbering{.tilesets = stamp.tilesets};
    double total = 0;
    for (const auto& [gid, count] : counts) {
        const Tile* tile = resolve(numbering, gid).tile();
        const double weight = count * (tile ? tile->probability : 1);
        if (weight <= 0) continue;
        gids_.push_back(gid);
        running_total_.push_back(total += weight);
    }
}

Gid TilePicker::pick(Random& random) const {
    if (gids_.empty()) return {};
    const double drawn = random.fraction() * running_total_.back();
    std::size_t first = 0; // A binary search with no branch to mispredict, as a fill draws millions.
    for (std::size_t length = gids_.size(); length > 1; length -= length / 2)
        first += static_cast<std::size_t>(running_total_[first + length / 2 - 1] <= drawn) * (length / 2);
    return gids_[first];
}

} // namespace gulch
