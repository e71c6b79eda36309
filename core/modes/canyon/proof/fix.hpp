#pragma once

#include "core/level/fix.hpp"

#include <vector>

namespace gulch::canyon {

// The fewest changes that remove the finding and add no other; first those that remove most others too.
Result<std::vector<Fix>> fixes_for(const Map& map, const Report&, const Finding& finding, const Task& task = {});

// Few changes that together remove every pocket, or as many as the map's tiles allow.
Result<Fix> fix_all(const Map& map, const Task& task = {});

} // namespace gulch::canyon
