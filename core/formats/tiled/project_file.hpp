#pragma once

#include "core/map/project.hpp"

#include <memory>
#include <string>
#include <vector>

namespace gulch {

inline constexpr std::string_view project_extension = ".tiled-project";

bool is_project_file(const Path& file);

// These never fail: a file that cannot be read gives a project with only its `file`, `text` and `problem`.
Project read_project(std::string text, const Path& file);
Project load_project(const Path& file);
// The project that a file or folder belongs to: the nearest in its folder or above. Null if there is none. Of several
// in one folder it is the one that has something for Gulch; if two have, that is its `problem`.
std::shared_ptr<const Project> nearest_project(const Path& path);

// A project of `folder`, and named after it, that is not on disk yet.
Project new_project(const Path& folder);
// The bytes of its file: `text`, with whatever the fields now say differently. A project with a problem is refused, and
// so is a class that contains itself.
Result<std::string> write_project(const Project& project);

// Each list is sorted, and has each file once.
struct ProjectFiles {
    std::vector<Path> maps;
    std::vector<Path> rule_maps; // Those of AutoMapping, which are not among `maps`.
    std::vector<Path> tilesets;
    std::vector<Path> templates;
    std::vector<Path> worlds;
    std::vector<Error> problems; // Folders that are missing or cannot be read.
};
// At any depth, but for hidden files and folders. The paths start with `folder`.
ProjectFiles files_in(const Path& folder);
// Those of its folders, or of its own folder if it names none. The paths are absolute.
ProjectFiles files_in(const Project& project);

} // namespace gulch
