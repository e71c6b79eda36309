#include "core/edit/terrain/plane.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace gulch::terrain {
namespace {

constexpr GridGeometry diamonds{Orientation::isometric};

// Each step goes along one axis, so that neighbours share an edge.
std::vector<Point> walk(Point from, Point to) {
    const std::int64_t across = std::abs(to.x - from.x), down = std::abs(to.y - from.y);
    const Point step{to.x < from.x ? -1 : 1, to.y < from.y ? -1 : 1};
    std::vector<Point> points{from};
    for (std::int64_t x = 0, y = 0; x < across || y < down;) {
        const bool sideways = (2 * x + 1) * down < (2 * y + 1) * across;
        ++(sideways ? x : y);
        points.push_back(points.back() + (sideways ? Point{step.x, 0} : Point{0, step.y}));
    }
    return points;
}

} // namespace

Point square_of(GridGeometry geometry, Point cell) {
    return geometry.staggered() ? diamonds.cell_at(geometry.spot_of(cell)) : cell;
}

Point cell_of(GridGeometry geometry, Point square) {
    return geometry.staggered() ? geometry.cell_at(diamonds.spot_of(square)) : square;
}

NodeType type_of(Node node) {
    return static_cast<NodeType>((node.x & 1) + (node.y & 1));
}

Rect squares_at(Node node) {
    return {floor_div(node.x - 1, 2), floor_div(node.y - 1, 2), 2 - (node.x & 1), 2 - (node.y & 1)};
}

int nearest_slot(PointF point, WangType type) {
    const auto distance = [&](int slot) {
        // In a mixed set, this gives corners and edges a third of each side.
        const PointF target = PointF{0.5, 0.5} + to_real(slot_offsets[slot]) * (1.0 / 3);
        return uses_slot(type, slot) ? std::hypot(point.x - target.x, point.y - target.y) : HUGE_VAL;
    };
    return std::ranges::min({0, 1, 2, 3, 4, 5, 6, 7}, {}, distance);
}

Node nearest_node(PointF point, WangType type) {
    const Point square = floored(point);
    return node_of(square, nearest_slot(point - to_real(square), type));
}

std::vector<Node> nodes_along(PointF from, PointF to, NodeType type) {
    const PointF rounding = type == NodeType::corner ? PointF{0.5, 0.5} : PointF{};
    const std::vector<Point> points = walk(floored(from + rounding), floored(to + rounding));
    std::vector<Node> nodes;
    for (std::size_t index = 0; index < points.size(); ++index) {
        if (type == NodeType::corner) nodes.push_back(points[index] * 2);
        if (type == NodeType::centre) nodes.push_back(centre_of(points[index]));
        if (type == NodeType::edge && index > 0)
            nodes.push_back(centre_of(points[index]) + (points[index - 1] - points[index]));
    }
    return nodes;
}

} // namespace gulch::terrain
