#pragma once

#include "core/base/files.hpp"
#include "core/map/map.hpp"

#include <vector>

// Once a tileset's file is saved with other columns, a map that was closed meanwhile cannot tell that its tiles moved.
namespace gulch::app {

// The maps near `file`, but for those in `open`, whose tiles would be wrong once `map` is saved there.
std::vector<Path> maps_left_behind(const Map& map, const Path& file, const std::vector<Path>& open);

// Adds those maps, renumbered, to the files of that save.
Result<> add_renumbered(const std::vector<Path>& maps, std::vector<OutputFile>& files);

} // namespace gulch::app
