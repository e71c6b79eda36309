#pragma once

#include "core/level/fix.hpp"

#include <span>
#include <vector>

namespace gulch::canyon {

// The fewest changes that remove the finding and add no other; first those that remove most others too.
Result<std::vector<Fix>> fixes_for(const Map& map, const Report&, const Finding& finding, const Task& task = {});

// Few changes that together remove every pocket, or as many as the map's tiles allow.
Result<Fix> fix_all(const Map& map, const Task& task = {});

// The same two for an editor. Of equally small fixes they prefer one at the cells that were edited last, or else in
// their region. `latest_edits` has the latest first.
Result<std::vector<Fix>> fixes_near(const Map& map, const Finding& finding, std::span<const Rect> latest_edits,
                                    const Task& task = {});
Result<Fix> fix_all_near(const Map& map, std::span<const Rect> latest_edits, const Task& task = {});

} // namespace gulch::canyon
