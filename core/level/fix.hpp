#pragma once

#include "core/base/task.hpp"
#include "core/level/cell_change.hpp"
#include "core/level/report.hpp"

#include <vector>

namespace gulch {

// Changes that remove a finding and add no other, proven by checking again.
struct Fix {
    std::vector<CellChange> changes;

    friend bool operator==(const Fix&, const Fix&) = default;
};

Map applied(Map map, const Fix& fix);

// The smallest fixes found for one of the report's findings, best first. Empty if there is none, or the task stopped.
Result<std::vector<Fix>> fixes_for(const Map& map, const Report& report, const Finding& finding, const Task& task = {});

struct FixedMap {
    Map map;
    Fix fix;       // Every change that was made.
    Report report; // Of the fixed map: what is left.
};
// Applies fixes until no error is left or none of them has a fix.
Result<FixedMap> fix_map(const Map& map, const Task& task = {});

} // namespace gulch
