#pragma once

#include "core/map/map.hpp"

#include <cstdint>

namespace gulch {

enum class Turn { flip_horizontal, flip_vertical, clockwise, anticlockwise };

// A move that keeps the shape of a group of cells. On a staggered map, even and odd lines may have to go by different
// amounts.
struct Shift {
    Point even;
    Point odd;
    StaggerAxis axis = StaggerAxis::y;

    static Shift by(Point offset) { return {offset, offset}; }
    Point operator()(Point cell) const { return cell + ((axis == StaggerAxis::y ? cell.y : cell.x) & 1 ? odd : even); }
    // A rectangle that holds all cells of `area` after the move.
    Rect operator()(Rect area) const { return area.moved(even).united(area.moved(odd)); }
};

// How a map's cells lie against each other, whatever their size in pixels.
struct GridGeometry {
    // Where a cell lies as seen on the screen. Lines that interlock count in half cells, so x + y is even there.
    using Spot = BasicPoint<std::int64_t>;

    Orientation orientation = Orientation::orthogonal;
    StaggerAxis axis = StaggerAxis::y;
    StaggerIndex index = StaggerIndex::odd;

    static GridGeometry of(const Map& map) { return {map.orientation, map.stagger_axis, map.stagger_index}; }
    bool hexagonal() const { return orientation == Orientation::hexagonal; }
    bool staggered() const { return hexagonal() || orientation == Orientation::staggered; }

    Spot spot_of(Point cell) const;
    Point cell_at(Spot spot) const;
    // The move that takes `from` to `to`.
    Shift shift(Point from, Point to) const;
    // The same geometry with its cells numbered from `origin`.
    GridGeometry seen_from(Point origin) const;

    // Mirrors as seen on the screen, or turns by a quarter (a sixth on a hexagonal map), about cell [0, 0].
    Point turned(Point cell, Turn turn) const;
    // Does the same to a tile's picture.
    Gid turned(Gid gid, Turn turn) const;

    friend bool operator==(GridGeometry, GridGeometry) = default;
};

} // namespace gulch
