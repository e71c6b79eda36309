#pragma once

#include "core/base/files.hpp"
#include "core/map/project.hpp"

#include <map>
#include <optional>
#include <string>

namespace gulch::app {

// A document's unsaved state. On disk it is a folder: a plain Tiled map, its edited tilesets, and about.json.
struct Snapshot {
    Map map;
    std::string title;
    Path file;                                       // Empty for an untitled map.
    std::map<Path, std::optional<FileStamp>> synced; // See DiskState.
};

Result<> write_snapshot(Snapshot snapshot, const Path& folder);
Result<Snapshot> read_snapshot(const Path& folder);

// An unsaved project. Its folder holds the project's text and about.json.
struct ProjectSnapshot {
    Project project;
    std::optional<FileStamp> synced;
};

Result<> write_snapshot(const ProjectSnapshot& snapshot, const Path& folder);
bool holds_project(const Path& folder);
Result<ProjectSnapshot> read_project_snapshot(const Path& folder);

// Nothing if the folder holds no finished snapshot.
std::optional<std::string> snapshot_title(const Path& folder);

} // namespace gulch::app
