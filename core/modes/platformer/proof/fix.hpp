#pragma once

#include "core/level/fix.hpp"

#include <vector>

namespace gulch::platformer {

// Platforms to add and solids to remove, so that the exit can be reached from the start or from a dead end.
Result<std::vector<Fix>> fixes_for(const Map& map, const Report& report, const Finding& finding, const Task& task = {});

} // namespace gulch::platformer
