#pragma once

#include "core/level/kind_reader.hpp"
#include "core/modes/platformer/rules/level.hpp"

#include <vector>

namespace gulch::platformer {

inline constexpr std::string_view path_property = "gulch.path";
inline constexpr std::string_view speed_property = "gulch.speed";
inline constexpr int max_round_ticks = 100'000;
inline constexpr int max_shape_points = 2'000;
inline constexpr std::size_t max_pieces = 4'000'000;

// Fills the level's cells, pieces, movers and exits from the map, and returns the cells that are starts.
Result<std::vector<Point>> read_shapes(const Map& map, const KindReader& kinds, Level& level);

} // namespace gulch::platformer
