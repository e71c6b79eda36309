#pragma once

#include "core/formats/format.hpp"

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

namespace gulch {

// How long an export waits to learn whether the level is safe.
inline constexpr std::chrono::seconds export_check_time{3};
// The check of a larger level would hold the export up for all that time, so it is not begun.
inline constexpr std::int64_t most_cells_checked_in_export = std::int64_t{512} * 512;

// Which existing files are conflicts. One that changed since an export wrote it always is.
enum class Protect { changed_files, all_but_the_named_file, all_files };

struct ExportRequest {
    Path file;
    std::string format; // Empty to go by the extension.
    Path source;        // The map's own file, if it has one. Warnings point into it.
    WriteOptions options;
    Protect protect = Protect::changed_files;
};

struct Exported {
    std::vector<Path> files; // Empty if conflicts held the export back.
    std::vector<Error> conflicts;
    Warnings warnings; // The first says so if the level is not proven safe.
    std::vector<std::string> notes;
};

// As save_map, and also: a file that changed since an export last wrote it is a conflict, the map's tilesets and
// images are not written over, and a level with a mode is checked.
Result<Exported> export_map(const Map& map, const ExportRequest& request);

} // namespace gulch
