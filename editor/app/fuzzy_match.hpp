#pragma once

#include <optional>
#include <string_view>

namespace gulch::app {

// How well a few typed letters stand for a path: the lower, the better. Nothing unless the path has the letters of each
// typed word in their order. Letter case is ignored.
std::optional<int> match_cost(std::string_view typed, std::string_view path);

} // namespace gulch::app
