#include "core/render/scene/row_nudges.hpp"

#include "core/render/placement.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace gulch::render {
namespace {

// Where Tiled starts to draw: the top left of the layer's chunks, less room for its largest tile.
PointF first_pixel(const Map& map, const CellGrid& cells) {
    std::set<const MapTileset*> used;
    cells.for_each_cell([&](Point, Gid gid) { used.insert(resolve(map, gid).owner); });
    used.erase(nullptr);
    int longest_side = 0;
    Point offset;
    for (const MapTileset* entry : used) {
        const Tileset& tileset = *entry->tileset;
        longest_side = std::max({longest_side, tileset.tile_size.width, tileset.tile_size.height});
        offset = {std::max(offset.x, tileset.tile_offset.x), std::max(offset.y, tileset.tile_offset.y)};
    }
    constexpr double chunk = 16;
    const RectF bounds = to_real(cells.bounds());
    const double left = std::floor(bounds.x / chunk) * chunk, top = std::floor(bounds.y / chunk) * chunk;
    const double bottom = std::ceil(bounds.bottom() / chunk) * chunk;
    const SizeF cell = to_real(map.tile_size);
    return {Placement(map).to_pixels({}).x + (left - bottom + 2) * cell.width / 2 - longest_side - offset.x,
            (left + top) * cell.height / 2 - offset.y};
}

} // namespace

bool has_half_pixels(const Map& map) {
    return map.orientation == Orientation::isometric && !map.tile_size.empty() &&
           (map.tile_size.width % 2 == 1 || map.tile_size.height % 2 == 1);
}

// Tiled steps from the first cell by halves that it rounds down, so that cell decides how all the others are rounded.
RowNudges row_nudges(const Map& map, const CellGrid& cells) {
    if (!has_half_pixels(map)) return {};
    const Placement grid(map);
    const PointF corner = first_pixel(map, cells);
    const PointF half = to_real(Point{map.tile_size.width / 2, map.tile_size.height / 2});
    Point cell = grid.cell_at(corner);
    PointF foot = grid.cell_outline(cell).begin()[0] + PointF{-half.x, static_cast<double>(map.tile_size.height)};
    const bool upper = foot.y - corner.y > half.y, left = corner.x - foot.x < half.x;
    if (upper) {
        cell -= left ? Point{1, 0} : Point{0, 1};
        foot -= {left ? half.x : -half.x, half.y};
    }
    const double down = foot.y - grid.cell_box(cell).bottom();
    RowNudges nudges;
    const auto place = [&](Point at, double x) {
        nudges[(at.x + at.y) & 1] = {std::trunc(x) - grid.cell_box(at).x, down};
    };
    place(cell, foot.x);
    if (upper == left)
        place(cell + Point{1, 0}, foot.x + half.x);
    else
        place(cell + Point{0, 1}, foot.x - half.x);
    return nudges;
}

} // namespace gulch::render
