#include "core/edit/map_size.hpp"

#include "core/edit/cells.hpp"
#include "core/edit/layers.hpp"
#include "core/edit/object_transforms.hpp"
#include "core/render/placement.hpp"

#include <algorithm>
#include <vector>

namespace gulch {
namespace {

// How far an object must go to follow cell `from` of one map to cell `to` of another.
PointF object_travel(const Placement& before, Point from, const Placement& after, Point to) {
    return after.from_pixels(after.cell_centre(to)) - before.from_pixels(before.cell_centre(from));
}

// The cells under an object's box. An edge that only touches a cell does not count.
Rect cells_under(const Map& map, const Object& object, PointF layer_offset) {
    const Placement placement(map);
    const PointF middle = object_bounds(map, object).centre();
    Rect cells;
    for (const PointF corner : object_outline(map, object))
        cells = cells.united(unit_rect(placement.cell_at(corner + (middle - corner) * 1e-6 + layer_offset)));
    return cells;
}

void remove_objects_outside(Map& map, Rect area) {
    const Map before = map;
    for (const PlacedLayer& placed : placed_layers(before))
        if (placed.layer->objects())
            std::erase_if(find_layer(map, placed.layer->key)->objects()->objects.edit(),
                          [&](const Shared<Object>& object) {
                              return !cells_under(before, *object, placed.offset).overlaps(area);
                          });
}

Point wrapped(Point cell, const MapOffset& offset) {
    const Rect area = offset.area;
    return {offset.wrap_x ? area.x + floor_mod(cell.x - area.x, area.width) : cell.x,
            offset.wrap_y ? area.y + floor_mod(cell.y - area.y, area.height) : cell.y};
}

void offset_cells(CellGrid& grid, Shift shift, const MapOffset& offset) {
    const Rect area = offset.area;
    const CellGrid lifted = cropped(grid, area);
    fill_cells(grid, used_cells(lifted), {});
    // Wrapping lays the cells down several times, a width or a height apart.
    const Point first = wrapped(area.origin() + offset.by, offset) - area.origin() - offset.by;
    for (int y = offset.wrap_y ? -1 : 0; y <= (offset.wrap_y ? 1 : 0); ++y)
        for (int x = offset.wrap_x ? -1 : 0; x <= (offset.wrap_x ? 1 : 0); ++x) {
            const Point lap = first + Point{x * area.width, y * area.height};
            const Shift lapped{shift.even + lap, shift.odd + lap, shift.axis};
            const Rect arriving = area.moved(-lapped.even).united(area.moved(-lapped.odd));
            overlay(grid, cropped(moved(cropped(lifted, arriving), lapped), area));
        }
}

void offset_objects(const Map& map, ObjectGroup& group, Shift shift, const MapOffset& offset, bool everywhere) {
    const Placement placement(map);
    for (Shared<Object>& object : group.objects.edit()) {
        const Point cell = placement.cell_at(object_bounds(map, *object).centre());
        const bool inside = offset.area.contains(cell);
        if (!inside && !everywhere) continue;
        const Point to = inside ? wrapped(shift(cell), offset) : shift(cell);
        object.edit().position = tidied(object->position + object_travel(placement, cell, placement, to));
    }
}

} // namespace

Rect paintable_area(const Map& map) {
    return map.infinite ? Rect{}.grown(max_coordinate) : Rect::at({}, map.size);
}

Rect selectable_part(Rect area, Point start) {
    const auto clamped = [](std::int64_t edge) {
        return static_cast<int>(std::clamp<std::int64_t>(edge, -max_coordinate, max_coordinate));
    };
    constexpr std::int64_t reach = max_selection_reach;
    return area.intersected(Rect::from_edges(clamped(start.x - reach), clamped(start.y - reach),
                                             clamped(start.x + reach), clamped(start.y + reach)));
}

void resize_map(Map& map, Rect area, bool remove_outside_objects) {
    if (remove_outside_objects) remove_objects_outside(map, area);
    for (Layer* layer : all_layers(map))
        if (TileLayer* tiles = layer->tiles()) tiles->cells = cropped(tiles->cells, area);
    if (map.infinite) return;

    const Placement before(map);
    map.size = area.size();
    map.stagger_index = GridGeometry::of(map).seen_from(area.origin()).index;
    const Placement after(map);
    const PointF travel = object_travel(before, area.origin(), after, {});
    for (Layer* layer : all_layers(map)) {
        if (TileLayer* tiles = layer->tiles()) tiles->cells = moved(tiles->cells, Shift::by(-area.origin()));
        if (layer->image()) layer->offset += after.cell_centre({}) - before.cell_centre(area.origin());
        if (layer->objects() && tidied(travel) != PointF{})
            for (Shared<Object>& object : layer->objects()->objects.edit())
                object.edit().position = tidied(object->position + travel);
    }
}

Rect content_bounds(const Map& map) {
    Rect bounds;
    for (const PlacedLayer& placed : placed_layers(map)) {
        if (const TileLayer* tiles = placed.layer->tiles()) bounds = bounds.united(tiles->cells.bounds());
        if (placed.layer->objects() && !map.infinite)
            for (const Shared<Object>& object : *placed.layer->objects()->objects)
                bounds = bounds.united(cells_under(map, *object, placed.offset).intersected(paintable_area(map)));
    }
    return bounds;
}

void set_infinite(Map& map, bool infinite) {
    if (map.infinite == infinite) return;
    const Rect tiles = cell_bounds(map);
    map.infinite = infinite;
    if (!infinite && !tiles.empty()) resize_map(map, tiles);
}

void offset_map(Map& map, std::span<const LayerKey> layers, MapOffset offset) {
    const bool everywhere = offset.area.empty();
    if (everywhere && map.infinite) offset.wrap_x = offset.wrap_y = false;
    offset.area = everywhere ? paintable_area(map) : offset.area.intersected(paintable_area(map));
    if (offset.area.empty() || offset.by == Point{}) return;
    const Shift shift = GridGeometry::of(map).shift({}, offset.by);
    for (Layer* layer : unlocked_layers(map, layers)) {
        if (layer->objects()) offset_objects(map, *layer->objects(), shift, offset, everywhere);
        if (!layer->tiles()) continue;
        CellGrid& cells = layer->tiles()->cells;
        if (everywhere && map.infinite)
            cells = cropped(moved(cells, shift), offset.area);
        else
            offset_cells(cells, shift, offset);
    }
}

} // namespace gulch
