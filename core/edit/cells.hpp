#pragma once

#include "core/edit/selection.hpp"

namespace gulch {

// The cells that are not empty.
CellSelection used_cells(const CellGrid& grid);
// A grid that holds only these cells.
CellGrid cropped(const CellGrid& grid, const CellSelection& cells);
CellGrid cropped(const CellGrid& grid, Rect area);
CellGrid moved(const CellGrid& grid, Shift shift);
// Turns the cells about cell [0, 0], and each of their tiles.
CellGrid turned(const CellGrid& grid, GridGeometry geometry, Turn turn);

void fill_cells(CellGrid& grid, const CellSelection& cells, Gid gid);
// Lays the cells of `patch` that are not empty over `grid`.
void overlay(CellGrid& grid, const CellGrid& patch, Shift shift = {});

} // namespace gulch
