#pragma once

#include "core/level/report.hpp"

#include <string>
#include <vector>

namespace gulch::platformer {

// Where a map says more than the rules can see.
struct Caveats {
    std::vector<Finding> partial_shapes;      // One for each tile, and one for the objects of each kind.
    std::vector<RectF> shaded;                // Where they stand, in pixels.
    std::vector<std::string> ignored_classes; // Sorted.
};
Result<Caveats> find_caveats(const Map& map, Rect bounds);

} // namespace gulch::platformer
