#pragma once

#include "core/formats/write_output.hpp"
#include "core/level/setup/setup.hpp"
#include "core/map/project.hpp"

#include <vector>

// The files' side of giving one set-up to many maps.
namespace gulch::setup {

// The TMX and TMJ files directly in a folder, by name. An error if there is none.
Result<std::vector<Path>> maps_in(const Path& folder);

// The project that the folder belongs to, or a new one there. A broken one is an error.
Result<Project> project_for(const Path& folder);
// The maps in the folder, at any depth, that belong to the project or will once it is saved.
std::vector<Path> maps_sharing(const Project& project, const Path& folder);
// An error if its file is no longer as it was read, or is there although the project is new.
Result<> save_project(const Project& project);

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
