#pragma once

#include "core/base/error.hpp"
#include "core/base/geometry.hpp"
#include "core/map/file_ref.hpp"

#include <string>
#include <vector>

namespace gulch {

struct WorldMap {
    FileRef file;
    Rect area;     // In pixels. Its size is empty if the world does not state it.
    Origin origin; // The line of its entry or pattern.

    friend bool operator==(const WorldMap&, const WorldMap&) = default;
};

// Places each map in the world's folder by two numbers in its name.
struct WorldPattern {
    std::string regexp;
    Point multiplier{1, 1};
    Point offset;
    Size map_size;
    Origin origin;

    friend bool operator==(const WorldPattern&, const WorldPattern&) = default;
};

// A .world file.
struct WorldFile {
    Path file;                  // Absolute.
    std::vector<WorldMap> maps; // Those that it lists by name.
    std::vector<WorldPattern> patterns;
    bool only_adjacent = false; // Show only the maps that touch the open one.
    std::string text;           // As it was read; empty for a new world.

    friend bool operator==(const WorldFile&, const WorldFile&) = default;
};

bool is_world_file(const Path& file);

Result<WorldFile> read_world(std::string text, const Path& file);
Result<WorldFile> load_world(const Path& file);
// The bytes of its file: `text`, with `maps` and `only_adjacent` as they are now. Patterns stay as they were read.
Result<std::string> write_world(const WorldFile& world);

// Those that it lists, whether they exist or not, then the files that its patterns match now. Each is there once.
std::vector<WorldMap> maps_of(const WorldFile& world);

} // namespace gulch
