#pragma once

#include "core/formats/format.hpp"

#include <memory>

namespace gulch {

namespace tiled {
struct Shelf;
}

// `load_map` for many maps, from any number of threads at once. Each tileset, image and project is read once, and so
// a loader never sees a later change to one. Its copies share what was read.
class MapLoader {
public:
    MapLoader();

    Result<LoadedMap> load(const Path& file, const Task& task = {}) const;

private:
    std::shared_ptr<tiled::Shelf> shelf_;
};

} // namespace gulch
