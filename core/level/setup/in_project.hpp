#pragma once

#include "core/level/setup/setup.hpp"
#include "core/map/project.hpp"

#include <span>

namespace gulch::setup {

// Writes the mode, the settings and the kinds into a project, so that its maps need no change. `maps` are those that
// the rules were proposed for, resolved; the first gives the size of a tile. The project's own lines of `gulch.kinds`
// keep the last word, unless a rule has the same clue. A failure changes nothing.
Result<> apply_setup(Project& project, const Setup& setup, std::span<const Map> maps);

} // namespace gulch::setup
