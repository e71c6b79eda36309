#pragma once

#include "core/map/map.hpp"

namespace gulch {

// The map as a game sees it, with all that it inherits spelled out as plain properties: its classes' defaults, the
// members of `gulch` class values, its project's settings, and the kinds that `gulch.kinds` gives. Layers and objects
// keep their keys. It is for reading, never for saving. A map that is resolved already comes back as it is.
Result<Map> resolved(const Map& map);

} // namespace gulch
