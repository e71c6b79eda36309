#pragma once

#include "core/modes/platformer/rules/physics.hpp"

#include <cstdint>
#include <vector>

namespace gulch::platformer {

// Hundredths of a pixel, from the top left corner of the map's cell [0, 0].
using Units = std::int64_t;
using UnitPoint = BasicPoint<Units>;
using UnitRect = BasicRect<Units>;

// What a cell does to the player, once the layers have had their say.
struct Cell {
    bool solid : 1 = false;
    bool platform : 1 = false; // Never together with `solid`.
    bool hazard : 1 = false;
    bool exit : 1 = false;

    bool holds_feet() const { return solid || platform; }
    friend bool operator==(Cell, Cell) = default;
};

// All that the rules need of a map.
struct Level {
    Rect bounds; // In cells.
    Size tile;   // In units.
    Physics physics;
    Point start;
    std::vector<Point> exits; // Row by row.
    std::vector<Cell> cells;  // `bounds`, row by row.

    std::size_t index_of(Point cell) const {
        return static_cast<std::size_t>(cell.y - bounds.y) * bounds.width + (cell.x - bounds.x);
    }
    // Empty outside the bounds.
    Cell at(Point cell) const { return bounds.contains(cell) ? cells[index_of(cell)] : Cell{}; }
    int column_of(Units x) const { return static_cast<int>(floor_div<Units>(x, tile.width)); }
    int row_of(Units y) const { return static_cast<int>(floor_div<Units>(y, tile.height)); }
    Units left_of(int column) const { return Units{column} * tile.width; }
    Units top_of(int row) const { return Units{row} * tile.height; }

    friend bool operator==(const Level&, const Level&) = default;
};

// Fails, naming the cause, on no start, two starts, no exit, a start inside a wall or impossible physics.
Result<Level> read_level(const Map& map);

} // namespace gulch::platformer
