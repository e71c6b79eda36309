#pragma once

#include "core/map/map.hpp"

namespace gulch {

// Calls visit(Gid) for every cell and object that shows a tile.
template <class Visit>
void for_each_gid(const Map& map, Visit&& visit) {
    for (const PlacedLayer& placed : placed_layers(map)) {
        if (const TileLayer* tiles = placed.layer->tiles())
            tiles->cells.for_each_cell([&](Point, Gid gid) { visit(gid); });
        if (const ObjectGroup* group = placed.layer->objects())
            for (const Shared<Object>& object : *group->objects)
                if (!object->gid.empty()) visit(object->gid);
    }
}

} // namespace gulch
