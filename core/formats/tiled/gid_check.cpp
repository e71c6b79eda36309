#include "core/base/text.hpp"
#include "core/formats/tiled/elements.hpp"
#include "core/formats/tiled/threads.hpp"

#include <algorithm>
#include <tuple>

namespace gulch::tiled {
namespace {

// The numbers that name a tile, or nothing, as sorted runs.
class KnownGids {
public:
    explicit KnownGids(const Map& map) {
        std::vector<const MapTileset*> entries;
        entries.reserve(map.tilesets.size());
        for (const MapTileset& entry : map.tilesets)
            entries.push_back(&entry);
        std::ranges::stable_sort(entries, {}, &MapTileset::first_gid);
        if (!entries.empty()) first_owned_ = entries.front()->first_gid;
        for (std::size_t index = 0; index < entries.size(); ++index)
            add(*entries[index], index + 1 < entries.size() ? entries[index + 1]->first_gid : Gid::number_mask + 1);
    }

    bool is_owned(Gid gid) const { return gid.number() >= first_owned_; }

    bool knows(Gid gid) const {
        const auto after = std::ranges::upper_bound(runs_, gid.number(), {}, &Run::first);
        return gid.number() < std::prev(after)->end;
    }

    // Most maps have one run, which settles a chunk in one pass of vector code.
    bool surely_knows(const CellGrid::Chunk& cells) const {
        const auto last = static_cast<std::int32_t>(runs_.front().end - 1);
        std::int32_t excess = 0;
        for (const Gid gid : cells)
            excess |= last - static_cast<std::int32_t>(gid.number());
        return excess >= 0;
    }

private:
    struct Run {
        std::uint32_t first = 0;
        std::uint32_t end = 0;
    };

    void add(const MapTileset& entry, std::uint32_t next_tileset) {
        const Tileset& tileset = *entry.tileset;
        const auto add_run = [&](TileId first, TileId count) {
            const Run run{entry.gid_of(first).bits, std::min(entry.gid_of(first).bits + count, next_tileset)};
            if (run.end <= run.first) return;
            if (run.first > runs_.back().end) runs_.push_back(run);
            runs_.back().end = std::max(runs_.back().end, run.end);
        };
        const bool unmeasured = entry.missing || (!tileset.is_collection() && !tileset.image.picture);
        add_run(0, unmeasured ? Gid::number_mask : tileset.is_collection() ? 0 : tileset.tile_count());
        for (const auto& [id, tile] : tileset.tiles)
            add_run(id, 1);
    }

    std::vector<Run> runs_{{0, 1}};
    std::uint32_t first_owned_ = Gid::number_mask + 1;
};

// A layer's unknown gids. The one to name is the first that no tileset owns, or else the first.
struct Strays {
    std::uint64_t count = 0;
    Gid gid;
    Point cell;
};

Strays find_strays(const KnownGids& known, const CellGrid& cells) {
    Strays strays;
    const auto rank = [&](Gid gid, Point cell) { return std::tuple(known.is_owned(gid), cell.y, cell.x); };
    cells.for_each_chunk([&](Rect area, const CellGrid::Chunk& chunk) {
        if (known.surely_knows(chunk)) return;
        for (int index = 0; std::cmp_less(index, chunk.size()); ++index) {
            if (known.knows(chunk[index])) continue;
            const Point cell = area.origin() + Point{index % area.width, index / area.width};
            if (strays.count++ == 0 || rank(chunk[index], cell) < rank(strays.gid, strays.cell))
                strays = {strays.count, chunk[index], cell};
        }
    });
    return strays;
}

// Tiled refuses a gid without a tileset. One past the end is what a sheet that was cut down leaves behind.
void report(const Reading& reading, const Map& map, const std::string& place, int line, const Strays& strays) {
    const std::string start = formatted("{}: gid {} is out of range: ", place, strays.gid.number());
    const TileRef tile = resolve(map, strays.gid);
    if (!tile.owner)
        return reading.refuse(
            line, start + (map.tilesets.empty() ? "the map has no tileset" : "it is below every tileset's firstgid"));
    const std::string others = strays.count > 1 ? formatted(" ({} like this)", count_of(strays.count, "cell")) : "";
    reading.warn(
        line, formatted("{}tileset {} has no tile {}{}", start, excerpt(tile.owner->tileset->name), tile.id, others));
}

} // namespace

void check_gids(Reading& reading, const Map& map) {
    const KnownGids known(map);
    const std::vector<PlacedLayer> layers = placed_layers(map);
    std::vector<Strays> strays(layers.size());
    for_each_job(area(map.size), layers.size(), [&](std::size_t index) {
        if (const TileLayer* tiles = layers[index].layer->tiles()) strays[index] = find_strays(known, tiles->cells);
    });
    for (std::size_t index = 0; index < layers.size(); ++index) {
        const Layer& layer = *layers[index].layer;
        if (const Point cell = strays[index].cell; strays[index].count > 0)
            report(reading, map, formatted("layer {}: cell {}, {}", excerpt(layer.name), cell.x, cell.y),
                   line_of_cell(layer, cell), strays[index]);
        if (!layer.objects()) continue;
        for (const Shared<Object>& object : *layer.objects()->objects)
            if (!known.knows(object->gid))
                report(reading, map, formatted("object {}", object->id), object->origin.line, {1, object->gid});
    }
}

} // namespace gulch::tiled
