#include "core/edit/clipboard.hpp"

#include "core/edit/carry.hpp"
#include "core/edit/cells.hpp"
#include "core/edit/layers.hpp"
#include "core/edit/object_transforms.hpp"
#include "core/edit/objects.hpp"
#include "core/edit/paint.hpp"
#include "core/render/placement.hpp"

#include <utility>

namespace gulch {
namespace {

// In pixels, from an object's position [0, 0].
PointF way_to(const Map& map, Point cell) {
    const Placement placement(map);
    return placement.cell_centre(cell) - placement.to_pixels({});
}

// The objects with the map's gids, and with no references that would mean something else there.
Result<std::vector<Object>> adopted(Map& map, const CopiedObjects& copied) {
    GULCH_LET(translation, GidTranslation::into(map, copied.tilesets));
    std::vector<Object> objects = copied.objects;
    if (layers_within(map, copied.source).empty()) drop_outside_references(objects);
    for (Object& object : objects)
        object.gid = translation(object.gid);
    return objects;
}

// So that it covers the same cells on a grid of another size. Pictures keep their size, as the cells' tiles do.
void fit_to_grid(Object& object, const Map& from, const Map& to) {
    const auto cell = [](const Map& map) {
        const bool isometric = map.orientation == Orientation::isometric;
        return to_real(Size{isometric ? map.tile_size.height : map.tile_size.width, map.tile_size.height});
    };
    const double across = cell(to).width / cell(from).width, down = cell(to).height / cell(from).height;
    object.position = {object.position.x * across, object.position.y * down};
    for (PointF& point : object.points)
        point = {point.x * across, point.y * down};
    if (object.gid.empty()) object.size = {object.size.width * across, object.size.height * down};
}

LayerKey object_layer_for(Map& map, LayerKey source, const std::string& name) {
    if (find_layer(map, source)) return source;
    for (const Layer* layer : all_layers(map))
        if (layer->objects() && layer->name == name) return layer->key;
    return add_layer(map, LayerType::objects, name);
}

} // namespace

CopiedCells copy_cells(const Map& map, std::span<const LayerKey> layers, const CellSelection& cells) {
    CopiedCells copied{.stamp = capture_stamp(map, layers, cells), .grid = map};
    copied.grid.layers.clear();
    copied.place = cells.bounds().origin() + copied.stamp.anchor();
    const std::vector<ObjectKey> riders = objects_on(map, layers, cells);
    copied.riders = copy_objects(map, riders);
    for (Object& object : copied.riders.objects)
        move_object(map, object, -way_to(map, copied.place));
    for (const PlacedObject& placed : editable_objects(map, riders))
        copied.homes.emplace_back(placed.layer, find_layer(map, placed.layer)->name);
    copied.stamp.layered |= !riders.empty();
    return copied;
}

CopiedObjects copy_objects(const Map& map, std::span<const ObjectKey> objects) {
    CopiedObjects copied;
    TilesetUse use(map);
    for (const PlacedObject& placed : editable_objects(map, objects)) {
        move_object(map, copied.objects.emplace_back(*placed.object), placed.offset);
        use.note(placed.object->gid);
    }
    copied.tilesets = use.tilesets();
    copied.source = top_layers(map);
    return copied;
}

Result<std::vector<ObjectKey>> paste_objects(Map& map, LayerKey layer, const CopiedObjects& copied,
                                             std::optional<PointF> middle) {
    Map pasted = map;
    GULCH_LET(objects, adopted(pasted, copied));
    GULCH_LET(keys, add_objects(pasted, layer, std::move(objects)));
    const PointF by = middle ? *middle - bounds_of_objects(pasted, keys).centre() : -find_placed(map, layer).offset;
    change_objects(pasted, keys, [&](Object& object, PointF) { move_object(pasted, object, by); });
    map = std::move(pasted);
    return keys;
}

Result<> paste_riders(Map& map, const CopiedCells& copied, Point place) {
    Map pasted = map;
    GULCH_LET(objects, adopted(pasted, copied.riders));
    renew(pasted, objects);
    for (std::size_t index = 0; index < objects.size(); ++index) {
        const LayerKey layer = object_layer_for(pasted, copied.homes[index].first, copied.homes[index].second);
        GULCH_TRY(require_editable(pasted, layer, LayerType::objects));
        fit_to_grid(objects[index], copied.grid, pasted);
        move_object(pasted, objects[index], way_to(pasted, place) - find_placed(pasted, layer).offset);
        find_layer(pasted, layer)->objects()->objects.edit().emplace_back(std::move(objects[index]));
    }
    map = std::move(pasted);
    return {};
}

CopiedCells turned(CopiedCells copied, Turn turn) {
    if (copied.stamp.empty()) return copied;
    const Stamp before = std::exchange(copied.stamp, turned(copied.stamp, turn));
    // The cells turn about cell [0, 0] and are then numbered from a new corner. The riders go the same way.
    const Point corner = turned(before.layers.front().cells, before.geometry, turn).bounds().origin() -
                         copied.stamp.layers.front().cells.bounds().origin();
    Map& grid = copied.grid;
    grid.stagger_index = before.geometry.index;
    const Placement placement(grid);
    for (Object& object : copied.riders.objects) {
        move_object(grid, object, way_to(grid, before.anchor()));
        // About the middle of its own cell, since cells that are not square do not turn as pixels do.
        const Point cell = placement.cell_at(object_bounds(grid, object).centre());
        turn_object(grid, object, turn, placement.cell_centre(cell));
        move_object(grid, object,
                    way_to(grid, before.geometry.turned(cell, turn)) - way_to(grid, cell) -
                        way_to(grid, corner + copied.stamp.anchor()));
    }
    return copied;
}

} // namespace gulch
