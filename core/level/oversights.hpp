#pragma once

#include "core/level/kinds.hpp"

#include <string>
#include <vector>

namespace gulch {

// Sentences on what a designer likely meant to count, but the rules ignore: misspelt properties, and objects of a
// kind that mark no cell.
Result<std::vector<std::string>> oversights_in(const Map& map, Mode mode);

} // namespace gulch
