#include "core/level/assumptions.hpp"

#include "core/base/text.hpp"
#include "core/level/oversights.hpp"
#include "core/level/kind_reader.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace gulch {
namespace {

// The cells that the proof looked at.
struct Ground {
    std::vector<Rect> areas;
    std::array<std::int64_t, 256> cells_by_kinds{};

    void add(Rect area, const std::vector<KindSet>& cells) {
        areas.push_back(area);
        for (const KindSet cell : cells)
            ++cells_by_kinds[cell.bits];
    }
};

Result<Ground> ground_of(const Report& report, const Map& map) {
    Ground ground;
    if (const auto* facts = std::get_if<canyon::Facts>(&report.facts)) {
        for (const canyon::Region& region : facts->pool.regions)
            if (region.in_use()) ground.add(region.cells, region.kinds);
        return ground;
    }
    GULCH_LET(grid, read_kinds(map));
    ground.add(grid.bounds, grid.cells);
    return ground;
}

std::vector<KindCount> counts_of(const Ground& ground, Mode mode) {
    std::vector<KindCount> counts;
    for (const Kind kind : cell_kinds(mode)) {
        KindCount& count = counts.emplace_back(kind);
        for (int bits = 0; bits < 256; ++bits)
            if (KindSet{static_cast<std::uint8_t>(bits)}.has(kind)) count.cells += ground.cells_by_kinds[bits];
    }
    return counts;
}

class TileUses {
public:
    void add(Gid gid, Point cell) {
        if (gid.empty()) return;
        if (!last_ || last_->gid.number() != gid.number()) {
            const Gid plain{gid.number()};
            last_ = &uses_.try_emplace(plain, plain, "", 0, cell).first->second;
        }
        ++last_->uses;
    }

    void add(const KindLayer& layer, Rect area) {
        for (int top = area.y; top < area.bottom(); top += CellGrid::chunk_side) {
            const Rect strip{area.x, top, area.width, std::min(CellGrid::chunk_side, area.bottom() - top)};
            read_layer(layer, strip, gids_);
            const Gid* gid = gids_.data();
            for (int y = strip.y; y < strip.bottom(); ++y)
                for (int x = strip.x; x < strip.right(); ++x)
                    add(*gid++, {x, y});
        }
    }

    std::vector<TileWithoutKind> without_kind(const Map& map) const {
        std::vector<TileWithoutKind> tiles;
        for (const auto& [gid, use] : uses_)
            if (const auto kind = kind_of_tile(map, gid); kind && !*kind)
                tiles.emplace_back(use).name = name_of(resolve(map, gid));
        return tiles;
    }

private:
    std::map<Gid, TileWithoutKind> uses_;
    TileWithoutKind* last_ = nullptr;
    std::vector<Gid> gids_;
};

Result<std::vector<TileWithoutKind>> tiles_without_kind(const Map& map, const std::vector<KindLayer>& layers,
                                                        const Ground& ground) {
    GULCH_LET(objects, tile_objects_without_kind(map));
    TileUses uses;
    for (const Rect area : ground.areas) {
        for (const KindLayer& layer : layers)
            if (!layer.kind) uses.add(layer, area);
        for (const auto& [gid, cells] : objects)
            if (cells.overlaps(area)) uses.add(gid, cells.intersected(area).origin());
    }
    return uses.without_kind(map);
}

// The row of the topmost layer that has a tile in or beside the cell.
int line_near(const Map& map, const std::vector<KindLayer>& layers, Point cell) {
    int line = layers.empty() ? map.origin.line : line_of_cell(*layers.back().layer, cell - layers.back().shift);
    std::vector<Gid> around;
    for (const KindLayer& layer : layers) {
        read_layer(layer, unit_rect(cell).grown(1), around);
        if (!std::ranges::all_of(around, &Gid::empty)) line = line_of_cell(*layer.layer, cell - layer.shift);
    }
    return line;
}

// A gid past its tileset's end may once have been a wall. Without its image, a sheet's end is not known.
Result<> refuse_lost_tiles(const Map& map, const std::vector<KindLayer>& layers,
                           const std::vector<TileWithoutKind>& tiles) {
    for (const TileWithoutKind& tile : tiles) {
        const TileRef ref = resolve(map, tile.gid);
        if (!ref.owner || ref.tile()) continue;
        const Tileset& tileset = *ref.owner->tileset;
        if (tileset.has_tile(ref.id) || (!tileset.is_collection() && !tileset.image.picture)) continue;
        return fail(formatted("at [{}, {}], gid {} is out of range: there is no {}, so nothing says what the cell is",
                              tile.first_cell.x, tile.first_cell.y, tile.gid.number(), tile.name),
                    {}, line_near(map, layers, tile.first_cell));
    }
    return {};
}

} // namespace

Result<> add_assumptions(Report& report, const Map& map) {
    GULCH_LET(layers, kind_layers(map));
    GULCH_LET(ground, ground_of(report, map));
    GULCH_LET(tiles, tiles_without_kind(map, layers, ground));
    GULCH_TRY(refuse_lost_tiles(map, layers, tiles));
    GULCH_LET(oversights, oversights_in(map, report.mode()));
    report.assumptions.sentences.append_range(oversights);
    report.assumptions.counts = counts_of(ground, report.mode());
    report.assumptions.tiles_without_kind = std::move(tiles);
    for (Finding& finding : report.findings)
        if (finding.line == 0)
            finding.line = finding.cells.empty() ? map.origin.line : line_near(map, layers, finding.cells.front());
    return {};
}

} // namespace gulch
