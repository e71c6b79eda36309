#include "core/modes/canyon/proof/shapes.hpp"

#include <algorithm>
#include <bit>

namespace gulch::canyon {

Shapes::Shapes(const Pool& pool)
    : size_(pool.region_size), lanes_(pool.lanes), ammo_(pool.ammo), in_use_(pool.numbers_in_use()) {
    for (const Region& region : pool.regions) {
        origins_.push_back(region.cells.origin());
        for (int y = height() - 1; y >= 0; --y) {
            Row& row = rows_.emplace_back();
            for (int x = 0; x < width(); ++x) {
                const KindSet cell = region.kinds[y * width() + x];
                if (!cell.has(Kind::solid)) (cell.has(Kind::breakable) ? row.breakable : row.open) |= bit(x);
            }
        }
    }
}

Row Shapes::row(const Band& band, Lanes lanes, int y) const {
    Row joined;
    for (int lane = lanes.first; lane <= lanes.last; ++lane) {
        const Row part = row(band[lane], y);
        joined.open |= in_band(part.open, lane);
        joined.breakable |= in_band(part.breakable, lane);
    }
    return joined;
}

Lanes Shapes::lanes_of(Bits columns) const {
    return {std::countr_zero(columns) / width(), (std::bit_width(columns) - 1) / width()};
}

std::vector<Point> Shapes::map_cells(const Band& band, Bits columns, int y) const {
    std::vector<Point> cells;
    for (; columns != 0; columns &= columns - 1) {
        const int x = std::countr_zero(columns);
        cells.push_back(map_cell(band[x / width()], x % width(), y));
    }
    std::ranges::sort(cells);
    cells.erase(std::ranges::unique(cells).begin(), cells.end());
    return cells;
}

void Shapes::set(Point cell, Terrain terrain) {
    for (std::size_t region = 0; region < origins_.size(); ++region) {
        if (!Rect::at(origins_[region], size_).contains(cell)) continue;
        const Point local = cell - origins_[region];
        set(static_cast<int>(region), local.x, height() - 1 - local.y, terrain);
    }
}

void Shapes::set(int region, int x, int y, Terrain terrain) {
    Row& row = rows_[static_cast<std::size_t>(region) * height() + y];
    row.open = (row.open & ~bit(x)) | (terrain == Terrain::open ? bit(x) : 0);
    row.breakable = (row.breakable & ~bit(x)) | (terrain == Terrain::breakable ? bit(x) : 0);
}

} // namespace gulch::canyon
