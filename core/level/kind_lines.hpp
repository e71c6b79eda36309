#pragma once

#include "core/level/setup/setup.hpp"

#include <span>
#include <string>
#include <string_view>
#include <vector>

// `gulch.kinds`: lines of CLUE=KIND, which give kinds to what has none.
namespace gulch {

inline constexpr std::string_view kinds_property = "gulch.kinds";

using KindLine = setup::KindRule;

// None if there is no such property. Blank lines are passed over.
Result<std::vector<KindLine>> read_kind_lines(const Properties& properties);
// "layer:Walls=solid"
std::string to_text(const KindLine& line);

// Spells the kinds out on the map's tiles, layers and objects. A later line beats an earlier one.
Result<> apply_kind_lines(Map& map, std::span<const KindLine> lines);

} // namespace gulch
