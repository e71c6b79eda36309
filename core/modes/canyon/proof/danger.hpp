#pragma once

#include "core/base/task.hpp"
#include "core/modes/canyon/rules/pool.hpp"

#include <optional>
#include <vector>

namespace gulch::canyon {

// The open cells of the regions in use where one more solid would let a player get stuck in a new place, sorted.
// Nothing if the task stops, or if the pool already has too many pockets to tell old from new.
std::optional<std::vector<Point>> danger_cells(const Pool& pool, const Task& task = {});

} // namespace gulch::canyon
