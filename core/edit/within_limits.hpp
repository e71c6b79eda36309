#pragma once

#include "core/base/error.hpp"
#include "core/map/map.hpp"

namespace gulch {

// An error if the map has grown so large that, once saved, it would not open again. Quick enough for every edit.
Result<> check_limits(const Map& map);

} // namespace gulch
