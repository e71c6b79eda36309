#pragma once

#include "core/edit/automap/rule_map.hpp"
#include "core/edit/selection.hpp"

#include <cstdint>
#include <span>

// Chance depends only on the seed, the rule and the place. A function that fails leaves the map as it was.
namespace gulch::automap {

// Applies each rule map in turn, wherever a rule's input overlaps `where`, or with no cells to the whole map.
Result<> apply_rules(Map& map, std::span<const RuleMap> rule_maps, const CellSelection& where = {},
                     std::uint64_t seed = 0);

// The same around the cells that differ from `before`, with the rule maps that look at their layers.
Result<> follow_stroke(Map& map, const Map& before, std::span<const RuleMap> rule_maps, std::uint64_t seed = 0);

} // namespace gulch::automap
