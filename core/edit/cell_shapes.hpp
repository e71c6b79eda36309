#pragma once

#include "core/edit/selection.hpp"

#include <vector>

namespace gulch {

// The cells of a straight line, both ends included, with no gaps.
std::vector<Point> line_cells(const Map& map, Point from, Point to);
// The rectangle with these two cells in opposite corners.
Rect spanned(Point corner, Point opposite);
// A filled ellipse that touches all four sides of the rectangle.
CellSelection ellipse_cells(Rect bounds);
// Those of the cells that share an edge with one outside.
CellSelection outline_of(const Map& map, const CellSelection& cells);

} // namespace gulch
