#pragma once

#include "core/formats/write_output.hpp"
#include "core/level/setup/setup.hpp"

#include <vector>

// The files' side of giving one set-up to many maps.
namespace gulch::setup {

// The TMX and TMJ files directly in a folder, by name. An error if there is none.
Result<std::vector<Path>> maps_in(const Path& folder);

struct FolderOutcome {
    std::size_t written = 0;
    std::vector<Error> errors; // For each map that was left as it was.
};
// Changes each map, and the tileset files in which tiles get kinds.
FolderOutcome set_up_in_place(const std::vector<Path>& files, const Setup& setup, const Task& task = {});

// Saves to another file than the map came from. Tilesets whose kinds changed are embedded in the copy, so that
// their own files stay as they are. A conflict is an error.
Result<Output> save_copy(Map map, const Path& file, Replace replace = Replace::named_file);

} // namespace gulch::setup
