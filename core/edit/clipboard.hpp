#pragma once

#include "core/base/error.hpp"
#include "core/edit/stamp.hpp"

#include <optional>
#include <span>
#include <vector>

// What is copied holds its tilesets, so it can be pasted into any map. A function that fails leaves the map as it was.
namespace gulch {

struct CopiedCells {
    Stamp stamp;
    Point place; // Painted here, the stamp lands where it was taken.
};

struct CopiedObjects {
    std::vector<Object> objects; // As if on a layer with no offset.
    std::vector<MapTileset> tilesets;
    std::vector<LayerKey> source; // The layers of their map, by which it is known again.
};

CopiedCells copy_cells(const Map& map, std::span<const LayerKey> layers, const CellSelection& cells);
CopiedObjects copy_objects(const Map& map, std::span<const ObjectKey> objects);

// Pastes with their middle on a pixel, or else where they were. Returns the new objects.
Result<std::vector<ObjectKey>> paste_objects(Map& map, LayerKey layer, const CopiedObjects& copied,
                                             std::optional<PointF> middle = {});

} // namespace gulch
