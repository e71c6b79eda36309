#include "core/edit/grid_geometry.hpp"

#include <algorithm>
#include <utility>

namespace gulch {
namespace {

using Spot = GridGeometry::Spot;

Point narrowed(std::int64_t x, std::int64_t y) {
    const auto narrow = [](std::int64_t value) {
        return static_cast<int>(std::clamp<std::int64_t>(value, -max_coordinate, max_coordinate));
    };
    return {narrow(x), narrow(y)};
}

// How many half cells a line lies further along than line 0.
int indent(std::int64_t line, StaggerIndex index) {
    if (line % 2 == 0) return 0;
    return index == StaggerIndex::odd ? 1 : -1;
}

Spot turned_hexagon(Spot spot, StaggerAxis axis, int sign) {
    const int across = axis == StaggerAxis::y ? 3 : 1, along = 4 - across;
    return {(spot.x - sign * across * spot.y) / 2, (spot.y + sign * along * spot.x) / 2};
}

// A hexagonal tile is flipped first and then turned, by 0 to 3 sixths. Half a turn is the same as both flips.
Gid with_sixths(Gid gid, int sixths) {
    sixths = floor_mod(sixths, 6);
    gid.bits &= ~(Gid::flip_diagonal | Gid::turn_120);
    if (sixths >= 3) gid.bits ^= Gid::flip_horizontal | Gid::flip_vertical;
    if (sixths % 3 == 1) gid.bits |= Gid::flip_diagonal;
    if (sixths % 3 == 2) gid.bits |= Gid::turn_120;
    return gid;
}

Gid turned_hexagonal_tile(Gid gid, Turn turn) {
    const int sixths = (gid.has(Gid::flip_diagonal) ? 1 : 0) + (gid.has(Gid::turn_120) ? 2 : 0);
    switch (turn) {
    case Turn::flip_horizontal: return with_sixths({gid.bits ^ Gid::flip_horizontal}, -sixths);
    case Turn::flip_vertical: return with_sixths({gid.bits ^ Gid::flip_vertical}, -sixths);
    case Turn::clockwise: return with_sixths(gid, sixths + 1);
    case Turn::anticlockwise: return with_sixths(gid, sixths - 1);
    }
    std::unreachable();
}

// Swaps x and y in the picture as it is drawn now.
Gid transposed(Gid gid) {
    const bool one_flip = gid.has(Gid::flip_horizontal) != gid.has(Gid::flip_vertical);
    return {gid.bits ^ Gid::flip_diagonal ^ (one_flip ? Gid::flip_horizontal | Gid::flip_vertical : 0)};
}

} // namespace

Spot GridGeometry::spot_of(Point cell) const {
    const std::int64_t x = cell.x, y = cell.y;
    if (orientation == Orientation::isometric) return {x - y, x + y};
    if (!staggered()) return {x, y};
    return axis == StaggerAxis::y ? Spot{2 * x + indent(y, index), y} : Spot{x, 2 * y + indent(x, index)};
}

Point GridGeometry::cell_at(Spot spot) const {
    if (orientation == Orientation::isometric) return narrowed((spot.x + spot.y) / 2, (spot.y - spot.x) / 2);
    if (!staggered()) return narrowed(spot.x, spot.y);
    return axis == StaggerAxis::y ? narrowed((spot.x - indent(spot.y, index)) / 2, spot.y)
                                  : narrowed(spot.x, (spot.y - indent(spot.x, index)) / 2);
}

Shift GridGeometry::shift(Point from, Point to) const {
    const Spot by = spot_of(to) - spot_of(from);
    const auto offset_of = [&](Point cell) { return cell_at(spot_of(cell) + by) - cell; };
    return {offset_of({0, 0}), offset_of({1, 1}), axis};
}

GridGeometry GridGeometry::seen_from(Point origin) const {
    if (!staggered() || (axis == StaggerAxis::y ? origin.y : origin.x) % 2 == 0) return *this;
    return {orientation, axis, index == StaggerIndex::odd ? StaggerIndex::even : StaggerIndex::odd};
}

Point GridGeometry::turned(Point cell, Turn turn) const {
    const Spot spot = spot_of(cell);
    if (turn == Turn::flip_horizontal) return cell_at({-spot.x, spot.y});
    if (turn == Turn::flip_vertical) return cell_at({spot.x, -spot.y});
    const int sign = turn == Turn::clockwise ? 1 : -1;
    return cell_at(hexagonal() ? turned_hexagon(spot, axis, sign) : Spot{-sign * spot.y, sign * spot.x});
}

Gid GridGeometry::turned(Gid gid, Turn turn) const {
    if (gid.empty()) return gid;
    if (hexagonal()) return turned_hexagonal_tile(gid, turn);
    if (turn == Turn::clockwise || turn == Turn::anticlockwise) gid = transposed(gid);
    const bool sideways = turn == Turn::flip_horizontal || turn == Turn::clockwise;
    return {gid.bits ^ (sideways ? Gid::flip_horizontal : Gid::flip_vertical)};
}

} // namespace gulch
