#pragma once

#include "core/edit/grid_geometry.hpp"
#include "core/map/tileset.hpp"

#include <array>
#include <vector>

// Terrain lives on a plane of squares. On a staggered or hexagonal map, the squares are the diamonds that its
// interlocking lines form; on any other map they are the cells themselves.
namespace gulch::terrain {

Point square_of(GridGeometry geometry, Point cell);
Point cell_of(GridGeometry geometry, Point square);

// A corner, the middle of an edge or the centre of a square, counted in half squares.
using Node = Point;
enum class NodeType { corner, edge, centre };

// From a square's centre to each place of a WangId.
inline constexpr std::array<Point, 8> slot_offsets{
    {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

constexpr bool uses_slot(WangType type, int slot) {
    return type == WangType::mixed || (slot % 2 == 1) == (type == WangType::corner);
}
constexpr Node centre_of(Point square) {
    return square * 2 + Point{1, 1};
}
constexpr Node node_of(Point square, int slot) {
    return centre_of(square) + slot_offsets[slot];
}
NodeType type_of(Node node);
// The one, two or four squares that a node belongs to.
Rect squares_at(Node node);

// The corner or edge, as far as the set's type has them, that a point of the plane is closest to.
Node nearest_node(PointF point, WangType type);
// The place of a WangId that is closest to a point of a tile, whose sides run from 0 to 1.
int nearest_slot(PointF point, WangType type);
// What a drag passes, with no gaps: corners, the edges that it crosses, or centres.
std::vector<Node> nodes_along(PointF from, PointF to, NodeType type);

} // namespace gulch::terrain
