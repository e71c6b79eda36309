#include "core/edit/stamp_map.hpp"

#include "core/base/text.hpp"
#include "core/edit/cells.hpp"
#include "core/edit/layers.hpp"
#include "core/map/unsaved_tileset.hpp"

#include <algorithm>

namespace gulch {
namespace {

constexpr std::string_view layered_property = "gulch.layered";

void add_objects(Map& map, const CopiedObjects& copied, std::span<const std::pair<LayerKey, std::string>> homes) {
    for (const MapTileset& entry : copied.tilesets)
        if (!std::ranges::contains(map.tilesets, entry.first_gid, &MapTileset::first_gid))
            map.tilesets.push_back(entry);
    std::ranges::sort(map.tilesets, {}, &MapTileset::first_gid);
    for (std::size_t index = 0; index < copied.objects.size(); ++index) {
        if (index == 0 || (!homes.empty() && homes[index] != homes[index - 1]))
            add_layer(map, LayerType::objects, homes.empty() ? "" : homes[index].second);
        map.layers.back().objects()->objects.edit().emplace_back(copied.objects[index]);
    }
}

int number_in(const Map& map, std::string_view name) {
    const Property* property = find_property(map.properties, name);
    return floor_to_int(property ? parse_real(property->value).value_or(0) : 0);
}

} // namespace

Map grid_of(const Map& map) {
    return {.orientation = map.orientation,
            .render_order = map.render_order,
            .size = {1, 1},
            .tile_size = map.tile_size,
            .hex_side = map.hex_side,
            .stagger_axis = map.stagger_axis,
            .stagger_index = map.stagger_index,
            .skew = map.skew};
}

Map with_saved_tilesets(Map map) {
    for (MapTileset& entry : map.tilesets) {
        if (!has_unsaved_file(entry)) continue;
        if (entry.on_disk)
            entry.on_disk = entry.tileset;
        else
            entry = {.first_gid = entry.first_gid, .tileset = entry.tileset};
    }
    return map;
}

Map stamp_as_map(const Stamp& stamp, const Map& grid) {
    Map map = grid_of(grid);
    if (stamp.empty()) return map;
    map.size = stamp.size;
    map.stagger_index = stamp.geometry.index;
    map.tilesets = stamp.tilesets;
    for (const StampLayer& layer : stamp.layers)
        find_layer(map, add_layer(map, LayerType::tiles, layer.name))->tiles()->cells = layer.cells;
    if (stamp.layered && stamp.layers.size() == 1)
        set_property(map.properties, layered_property, "true", PropertyType::boolean);
    return map;
}

Stamp stamp_from_map(const Map& map) {
    Map shown = map;
    for (Layer* layer : all_layers(shown))
        layer->visible = true;
    CellSelection cells;
    for (const Layer* layer : all_layers(shown))
        if (layer->tiles()) cells = cells.united(used_cells(layer->tiles()->cells));
    // Its corners keep a finite map's empty margins.
    if (!map.infinite && !map.size.empty())
        cells = cells.united(CellSelection(std::array{Point{}, Point{map.size.width - 1, map.size.height - 1}}));
    Stamp stamp = capture_stamp(shown, top_layers(shown), cells);
    for (StampLayer& layer : stamp.layers)
        layer.source = {};
    stamp.layered |= !stamp.empty() && find_property(map.properties, layered_property) != nullptr;
    return stamp;
}

Map copy_as_map(const Copied& copied, const Map& grid) {
    const auto* cells = std::get_if<CopiedCells>(&copied);
    Map map = stamp_as_map(cells ? cells->stamp : Stamp{}, grid);
    set_property(map.properties, copy_property, cells ? "cells" : "objects");
    if (const auto* objects = std::get_if<CopiedObjects>(&copied)) add_objects(map, *objects, {});
    if (!cells) return map;
    add_objects(map, cells->riders, cells->homes);
    set_property(map.properties, "x", std::to_string(cells->place.x), PropertyType::integer);
    set_property(map.properties, "y", std::to_string(cells->place.y), PropertyType::integer);
    return map;
}

Copied copy_from_map(const Map& map) {
    const Property* kind = find_property(map.properties, copy_property);
    if (!kind) return {};
    CopiedCells copied{
        .stamp = stamp_from_map(map), .place = {number_in(map, "x"), number_in(map, "y")}, .grid = grid_of(map)};
    std::vector<ObjectKey> keys;
    for (const Layer& layer : map.layers) {
        if (!layer.objects() || !layer.visible || layer.locked) continue;
        for (const Shared<Object>& object : *layer.objects()->objects) {
            keys.push_back(object->key);
            copied.homes.emplace_back(LayerKey{}, layer.name);
        }
    }
    copied.riders = copy_objects(map, keys);
    if (keys.empty() && (copied.stamp.empty() || kind->value != "cells")) return {};
    if (kind->value == "cells") return copied;
    return copied.riders;
}

} // namespace gulch
