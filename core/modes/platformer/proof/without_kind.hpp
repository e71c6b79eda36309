#pragma once

#include "core/level/report.hpp"

#include <string>
#include <vector>

// Where a map says more than the rules can see.
namespace gulch::platformer {

// Of the objects that have no kind, sorted.
Result<std::vector<std::string>> ignored_classes(const Map& map);

// The tiles and objects with no kind around a cell.
Result<std::vector<Suspect>> suspects_near(const Map& map, Point cell);

} // namespace gulch::platformer
