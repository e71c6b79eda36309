#pragma once

#include "core/map/map.hpp"

namespace gulch {

// Whether the map holds AutoMapping rules, as its input and output layers show. Such a map is not a level.
bool is_rule_map(const Map& map);

} // namespace gulch
