#pragma once

#include "core/formats/format.hpp"

#include <string>
#include <vector>

namespace gulch {

// A file that a map needs in order to be shown.
struct Dependency {
    enum class Kind { tileset, image, object_template };

    Kind kind = Kind::image;
    FileRef file; // Its path is empty for a place that this system does not have, such as another one's drive.
    bool missing = false;

    std::string shown_name() const { return file.path.empty() ? file.written : to_utf8(file.path); }
};

// Each file once, the images of external tilesets included.
std::vector<Dependency> dependencies_of(const Map& map);

// Whether `file` is one of them, under any name.
bool depends_on(const Map& map, const Path& file);

// The map with `missing` replaced by `found`. Other missing files that moved along with it are found too.
Result<LoadedMap> locate_file(Map map, const Dependency& missing, const Path& found);

} // namespace gulch
