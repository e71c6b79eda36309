#pragma once

#include "core/base/error.hpp"
#include "core/map/cell_grid.hpp"

#include <cstddef>
#include <string_view>

namespace gulch::tiled {

// Gids with commas between them, into `area` of `cells`. An error's line counts from 0 at the start of `text`.
Result<> decode_csv(std::string_view text, Rect area, CellGrid& cells);

std::unexpected<Error> wrong_cell_count(std::size_t found, Size expected);

} // namespace gulch::tiled
