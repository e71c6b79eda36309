#pragma once

#include "core/level/report.hpp"

namespace gulch {

// Adds to a mode's report what is the same in all: the tiles without a kind, likely mistakes, and for each finding a
// line of the map's file. A tile that its tileset does not have is an error.
Result<> add_assumptions(Report& report, const Map& map);

} // namespace gulch
