#pragma once

#include "core/edit/selection.hpp"

// An empty cell has no end on an infinite map, so there these functions stop at the rectangle around the layer's
// tiles and the cell asked about.
namespace gulch {

// The cells that are the same as `start` and joined to it by their edges: what the bucket fills and the wand selects.
// With `within`, the flood stays in those cells.
CellSelection connected_cells(const Map& map, LayerKey layer, Point start, const CellSelection& within = {});
// All cells of the layer that are the same as `cell`.
CellSelection matching_cells(const Map& map, LayerKey layer, Point cell);

} // namespace gulch
