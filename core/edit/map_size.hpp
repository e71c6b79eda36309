#pragma once

#include "core/base/error.hpp"
#include "core/map/map.hpp"

#include <span>

namespace gulch {

// How far a selection or a fill reaches from where it starts, on an infinite map.
inline constexpr int max_selection_reach = 4096;

// The cells that the map can hold.
Rect paintable_area(const Map& map);
// The part of `area` within reach of `start`.
Rect selectable_part(Rect area, Point start);

// Makes `area`, in today's cells, the whole map. All layers follow, hidden and locked ones too. An infinite map only
// loses the cells outside.
void resize_map(Map& map, Rect area, bool remove_outside_objects = false);
// The smallest rectangle around all tiles and, on a finite map, the parts of objects that lie on it.
Rect content_bounds(const Map& map);
// Making a map finite fits it around its tiles.
void set_infinite(Map& map, bool infinite);

struct MapOffset {
    Point by;
    Rect area; // What lies outside stays. Empty for the whole map.
    bool wrap_x = false;
    bool wrap_y = false;
};
// Moves the cells and objects of the layers that are not locked. Cells that leave the area without wrapping are lost.
void offset_map(Map& map, std::span<const LayerKey> layers, MapOffset offset);

} // namespace gulch
