#pragma once

#include "core/formats/engines/prepared_map.hpp"
#include "core/formats/engines/table_writer.hpp"

#include <functional>

namespace gulch::engines {

// Where the languages that share the layout differ.
struct MapTableParts {
    // Writes the `data` of a layer or a chunk.
    std::function<void(const CellGrid& cells, Rect area)> data;
    // Each adds fields of its own to a table, if it is set.
    std::function<void()> tile_layer_fields;
    std::function<void(const Object&)> object_fields;
};

// The fields of the map's table, laid out as by Tiled's Lua export.
void write_map_fields(TableWriter& out, const PreparedMap& prepared, const MapTableParts& parts);

} // namespace gulch::engines
