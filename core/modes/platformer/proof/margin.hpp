#pragma once

#include "core/base/task.hpp"
#include "core/level/report.hpp"
#include "core/modes/platformer/proof/facts.hpp"

#include <string>
#include <vector>

namespace gulch::platformer {

// Lowers the jump speed, and then the top speed, until the level is not safe. An error if it is not safe as it
// is, or if the task stops or a limit is reached first.
Result<Margin> find_margin(const Level& level, const Task& task = {});

// A sentence on the jump and one on the run.
std::vector<std::string> describe(const Margin& margin, const Physics& physics, Size tile);

// Adds the margin to a platformer's report, or a sentence on why there is none.
void add_margin(Report& report, const Map& map, const Task& task = {});

} // namespace gulch::platformer
