#pragma once

#include "core/formats/carts/plan.hpp"
#include "core/formats/format.hpp"

namespace gulch::carts {

// Checks the level that `rom` holds, with the map's rules and every slot equally likely. Safe is a note, and anything
// else a warning. A map without a mode gets neither.
void add_verdict(Output& output, const Map& map, const Plan& plan, const Rom& rom, const Task& task);
// The same for a cart that holds `level`. The check ends at the task's deadline, or as soon as an export's does.
void add_verdict(Output& output, const Result<Map>& level, std::string_view subject, const Task& task);

} // namespace gulch::carts
