#pragma once

#include "core/base/task.hpp"
#include "core/level/report.hpp"

namespace gulch::canyon {

// Proves every world of the pool. The counts and the tiles without a kind in the basis are left to check_map.
Result<Report> check(Pool pool, const Task& task = {});

} // namespace gulch::canyon
