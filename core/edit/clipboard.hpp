#pragma once

#include "core/base/error.hpp"
#include "core/edit/stamp.hpp"

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

// What is copied holds its tilesets, so it can be pasted into any map. A function that fails leaves the map as it was.
namespace gulch {

struct CopiedObjects {
    std::vector<Object> objects; // As if on a layer with no offset.
    std::vector<MapTileset> tilesets;
    std::vector<LayerKey> source; // The layers of their map, by which it is known again.
};

// Cells with the objects that ride on them: all that dragging them would move.
struct CopiedCells {
    Stamp stamp;
    Point place;                                         // Painted here, the stamp lands where it was taken.
    CopiedObjects riders;                                // Their positions count from the middle of the anchor's cell.
    std::vector<std::pair<LayerKey, std::string>> homes; // Each rider's layer, and its name.
    Map grid;                                            // The map that they came from, with no layers.
};

CopiedCells copy_cells(const Map& map, std::span<const LayerKey> layers, const CellSelection& cells);
CopiedObjects copy_objects(const Map& map, std::span<const ObjectKey> objects);

// Pastes with their middle on a pixel, or else where they were. Returns the new objects.
Result<std::vector<ObjectKey>> paste_objects(Map& map, LayerKey layer, const CopiedObjects& copied,
                                             std::optional<PointF> middle = {});

// Adds the riders for a stamp painted on `place`. Each goes to its own layer, or to one of that name, which is made if
// need be.
Result<> paste_riders(Map& map, const CopiedCells& copied, Point place);
// Mirrors or turns the stamp and its riders together.
CopiedCells turned(CopiedCells copied, Turn turn);

} // namespace gulch
