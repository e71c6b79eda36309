#pragma once

#include "core/formats/engines/ldtk/project.hpp"

#include <cstdint>
#include <vector>

namespace gulch::engines::ldtk {

// LDtk reads a project as one JavaScript string, which holds 512 MB.
inline constexpr std::int64_t max_tiles = 6'000'000;

// `room` is how many more tiles the project can take.
Result<std::vector<Part>> tile_parts(Project& project, const PlacedLayer& placed, Rope& file, std::int64_t& room);

} // namespace gulch::engines::ldtk
