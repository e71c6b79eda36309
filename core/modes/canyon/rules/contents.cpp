#include "core/modes/canyon/rules/contents.hpp"

#include "core/edit/grid_geometry.hpp"
#include "core/render/placement.hpp"

#include <algorithm>
#include <functional>

namespace gulch::canyon {
namespace {

// Calls change(a layer's cells, the shift from those to the map's) for each tile layer.
void change_tiles(Map& map, const std::function<void(CellGrid&, Point)>& change) {
    const Map before = map;
    for (const PlacedLayer& placed : placed_layers(before))
        if (placed.layer->tiles())
            change(find_layer(map, placed.layer->key)->tiles()->cells, cell_shift(map, placed.offset));
}

void put(const Map& map, CellGrid& grid, Point cell, Gid gid) {
    if (grid.at(cell) != gid && (map.infinite || Rect::at({}, map.size).contains(cell))) grid.set(cell, gid);
}

template <class Visit>
void for_each_cell(Rect cells, const Visit& visit) {
    for (int y = cells.y; y < cells.bottom(); ++y)
        for (int x = cells.x; x < cells.right(); ++x)
            visit(Point{x, y});
}

struct Inside {
    Object object;
    LayerKey layer;
    PointF offset;
    PointF middle; // In the map's pixels.
};

std::vector<Inside> objects_inside(const Map& map, Rect cells, std::span<const Mark> frames) {
    std::vector<Inside> inside;
    const Placement placement(map);
    for (const PlacedLayer& placed : placed_layers(map)) {
        if (!placed.layer->objects()) continue;
        for (const Shared<Object>& object : *placed.layer->objects()->objects) {
            const PointF middle = object_bounds(map, *object).centre() + placed.offset;
            if (cells.contains(placement.cell_at(middle)) && !std::ranges::contains(frames, object->key, &Mark::object))
                inside.push_back({*object, placed.layer->key, placed.offset, middle});
        }
    }
    return inside;
}

std::vector<Shared<Object>>& objects_of(Map& map, LayerKey layer) {
    return find_layer(map, layer)->objects()->objects.edit();
}

} // namespace

bool is_empty(const Map& map, Rect cells) {
    return std::ranges::all_of(placed_layers(map), [&](const PlacedLayer& placed) {
        const TileLayer* tiles = placed.layer->tiles();
        return !tiles ||
               std::ranges::all_of(tiles->cells.read(cells.moved(-cell_shift(map, placed.offset))), &Gid::empty);
    });
}

void copy_contents(Map& map, Rect cells, Point to, std::span<const Mark> frames) {
    const Point by = to - cells.origin();
    change_tiles(map, [&](CellGrid& grid, Point shift) {
        for_each_cell(cells.moved(-shift), [&](Point cell) { put(map, grid, cell + by, grid.at(cell)); });
    });
    for (Inside& inside : objects_inside(map, cells, frames)) {
        inside.object.key = ObjectKey::make();
        inside.object.id = take_object_id(map);
        inside.object.position += PointF{1.0 * by.x * map.tile_size.width, 1.0 * by.y * map.tile_size.height};
        objects_of(map, inside.layer).emplace_back(std::move(inside.object));
    }
}

void mirror_contents(Map& map, Rect cells, std::span<const Mark> frames) {
    change_tiles(map, [&](CellGrid& grid, Point shift) {
        const CellGrid before = grid;
        const Rect own = cells.moved(-shift);
        for_each_cell(own, [&](Point cell) {
            const Gid gid = before.at({own.right() - 1 - (cell.x - own.x), cell.y});
            put(map, grid, cell, gid.empty() ? Gid{} : GridGeometry::of(map).turned(gid, Turn::flip_horizontal));
        });
    });
    const double axis = Placement(map).pixel_bounds(cells).centre().x;
    for (const Inside& inside : objects_inside(map, cells, frames)) {
        Object& object = *edit_object(map, inside.object.key);
        if (!object.gid.empty()) object.gid.bits ^= Gid::flip_horizontal;
        for (PointF& point : object.points)
            point.x = 0 - point.x;
        object.rotation = 0 - object.rotation;
        object.position.x += 2 * axis - inside.middle.x - (object_bounds(map, object).centre().x + inside.offset.x);
    }
}

void erase_contents(Map& map, Rect cells, std::span<const Mark> frames) {
    const auto is_shared = [&](Point cell) {
        return std::ranges::any_of(frames, [&](const Mark& frame) { return frame.cells.contains(cell); });
    };
    change_tiles(map, [&](CellGrid& grid, Point shift) {
        for_each_cell(cells, [&](Point cell) {
            if (!is_shared(cell)) put(map, grid, cell - shift, {});
        });
    });
    for (const Inside& inside : objects_inside(map, cells, frames))
        if (!is_shared(Placement(map).cell_at(inside.middle)))
            std::erase_if(objects_of(map, inside.layer),
                          [&](const Shared<Object>& object) { return object->key == inside.object.key; });
}

} // namespace gulch::canyon
