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
        Row& row = rows_[region * height() + height() - 1 - local.y];
        const Bits column = bit(local.x);
        row.open = (row.open & ~column) | (terrain == Terrain::open ? column : 0);
        row.breakable = (row.breakable & ~column) | (terrain == Terrain::breakable ? column : 0);
    }
}

} // namespace gulch::canyon
