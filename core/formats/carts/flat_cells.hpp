#pragma once

#include "core/formats/engines/losses.hpp"

#include <functional>
#include <string>
#include <vector>

namespace gulch::carts {

// Why a cart cannot hold a tile. Empty if it can.
using TileObjection = std::function<std::string(Gid)>;

// A map's tile layers as one grid of `area`, row by row and without flips: a cart has one layer, so the topmost tile
// of a cell counts. Visible layers lie above hidden ones. A tile outside `area`, or a visible one that meets an
// objection, is an error; all else that is lost is reported.
Result<std::vector<Gid>> flat_cells(const Map& map, Rect area, const TileObjection& objection, engines::Losses& losses);

// Empties the cell on every layer, and puts `gid` on the lowest.
void replace_cell(Map& map, Point cell, Gid gid);

// An error for the first tile outside `area`.
Result<> require_inside(const Map& map, Rect area);
// Reports the image layers, and the objects that `is_held` denies.
void report_objects(const Map& map, const std::function<bool(const Object&)>& is_held, engines::Losses& losses);

} // namespace gulch::carts
