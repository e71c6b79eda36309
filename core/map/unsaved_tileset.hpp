#pragma once

#include "core/map/map.hpp"

namespace gulch {

// Whether the tileset has a file of its own that does not hold it as it is now. Saving the map writes that file too.
inline bool has_unsaved_file(const MapTileset& entry) {
    return !entry.file.path.empty() && !entry.missing && entry.on_disk != entry.tileset;
}

} // namespace gulch
