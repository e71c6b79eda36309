#pragma once

#include "core/level/setup/proposals.hpp"

#include <vector>

namespace gulch::ui {

// A row for each proposal, to tick and to give another kind. True if one changed.
bool kinds_table(std::vector<setup::Proposal>& proposals, Mode mode);

} // namespace gulch::ui
