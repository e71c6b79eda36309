#pragma once

#include "core/edit/clipboard.hpp"

#include <variant>

// Stamps and copies as small maps, in which form they are stored and passed between windows.
namespace gulch {

// A finite map of one cell with this map's grid, and nothing else.
Map grid_of(const Map& map);
// For a map that is written on the side: writing it then touches no tileset's file. One with no file yet is embedded.
Map with_saved_tilesets(Map map);

Map stamp_as_map(const Stamp& stamp, const Map& grid);
// All its tile layers, hidden ones too.
Stamp stamp_from_map(const Map& map);

using Copied = std::variant<std::monostate, CopiedCells, CopiedObjects>;
// The property by which such a map is known.
inline constexpr std::string_view copy_property = "gulch.copied";
Map copy_as_map(const Copied& copied, const Map& grid);
// Nothing for any other map.
Copied copy_from_map(const Map& map);

} // namespace gulch
