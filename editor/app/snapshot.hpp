#pragma once

#include "core/base/files.hpp"
#include "core/map/map.hpp"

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
// Nothing if the folder holds no finished snapshot.
std::optional<std::string> snapshot_title(const Path& folder);

} // namespace gulch::app
