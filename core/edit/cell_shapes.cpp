#include "core/edit/cell_shapes.hpp"

#include "core/render/placement.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numbers>
#include <utility>

namespace gulch {
namespace {

std::vector<Point> square_line(Point from, Point to) {
    const std::int64_t run = to.x - from.x, rise = to.y - from.y, steps = std::max(std::abs(run), std::abs(rise));
    std::vector<Point> cells{from};
    for (std::int64_t step = 1; step <= steps; ++step) {
        const auto part = [&](std::int64_t whole) {
            return static_cast<int>(floor_div(2 * whole * step + steps, 2 * steps));
        };
        cells.push_back(from + Point{part(run), part(rise)});
    }
    return cells;
}

// From neighbour to neighbour: of the steps that lead closer, the one that stays nearest to the line.
std::vector<Point> staggered_line(const Map& map, Point from, Point to) {
    const GridGeometry geometry = GridGeometry::of(map);
    const Placement placement(map);
    const double root_3 = geometry.hexagonal() ? std::numbers::sqrt3 : 1;
    const PointF scale = geometry.axis == StaggerAxis::y ? PointF{1, root_3} : PointF{root_3, 1};
    const auto from_end = [&](Point cell) {
        const GridGeometry::Spot spot = geometry.spot_of(cell) - geometry.spot_of(to);
        return PointF{static_cast<double>(spot.x) * scale.x, static_cast<double>(spot.y) * scale.y};
    };
    const auto squared = [](PointF p) { return p.x * p.x + p.y * p.y; };
    const PointF whole = from_end(from);
    std::vector<Point> cells{from};
    while (cells.back() != to) {
        const Point here = cells.back();
        cells.push_back(std::ranges::min(placement.edge_neighbours(here), {}, [&](Point cell) {
            const PointF next = from_end(cell);
            const bool no_closer = squared(next) >= squared(from_end(here));
            return std::pair(no_closer, std::abs(next.x * whole.y - next.y * whole.x));
        }));
    }
    return cells;
}

} // namespace

std::vector<Point> line_cells(const Map& map, Point from, Point to) {
    return GridGeometry::of(map).staggered() ? staggered_line(map, from, to) : square_line(from, to);
}

Rect spanned(Point corner, Point opposite) {
    return unit_rect(corner).united(unit_rect(opposite));
}

CellSelection ellipse_cells(Rect bounds) {
    CellSelection cells;
    // A little less than the full radius rounds off small circles, which would otherwise be squares.
    const double radius_x = bounds.width / 2.0 - 0.1, radius_y = bounds.height / 2.0 - 0.1;
    for (int y = 0; y < bounds.height; ++y) {
        const double from_middle = std::abs(y + 0.5 - bounds.height / 2.0), height = from_middle / radius_y;
        const double reach = from_middle < 1 ? radius_x : radius_x * std::sqrt(1 - height * height);
        const int inset =
            std::min(static_cast<int>(std::ceil(bounds.width / 2.0 - reach - 0.5)), (bounds.width - 1) / 2);
        cells.add({bounds.x + inset, bounds.y + y, bounds.width - 2 * inset, 1});
    }
    return cells;
}

CellSelection outline_of(const Map& map, const CellSelection& cells) {
    CellSelection inner = cells;
    for (const Point step : Placement(map).edge_neighbours({}))
        inner = inner.intersected(cells.moved(GridGeometry::of(map).shift({}, step)));
    return cells.without(inner);
}

} // namespace gulch
