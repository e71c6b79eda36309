#pragma once

#include "core/base/error.hpp"
#include "core/edit/object_transforms.hpp"

#include <functional>
#include <span>
#include <vector>

// Objects on hidden or locked layers are neither picked nor changed. Pixels here are those of the map's picture, layer
// offsets included.
namespace gulch {

// It points into the map.
struct PlacedObject {
    const Object* object = nullptr;
    LayerKey layer;
    PointF offset; // Its layer's, with that of its groups.
};

// Those of the objects that can be edited, in file order.
std::vector<PlacedObject> editable_objects(const Map& map, std::span<const ObjectKey> objects);
// Calls change(object, its layer's offset) for each of them. An object that stays the same stays shared.
void change_objects(Map& map, std::span<const ObjectKey> objects, const std::function<void(Object&, PointF)>& change);

// The objects within `reach` of the pixel, topmost first.
std::vector<ObjectKey> objects_at(const Map& map, PointF pixel, double reach);
// The objects that lie wholly in the rectangle or whose outline crosses it.
std::vector<ObjectKey> objects_touching(const Map& map, RectF pixels);
// The box around the objects as drawn.
RectF bounds_of_objects(const Map& map, std::span<const ObjectKey> objects);

// Copies get keys and ids of their own before they join a map. References among them follow.
void renew(Map& map, Layer& copy);
void renew(Map& map, std::span<Object> copies);
// Empties the copies' references to objects that are not among them, which mean nothing in another map.
void drop_outside_references(std::span<Object> copies);

// Puts the objects on top of the layer, with new keys and ids, and returns the keys.
Result<std::vector<ObjectKey>> add_objects(Map& map, LayerKey layer, std::vector<Object> objects);
Result<ObjectKey> add_object(Map& map, LayerKey layer, Object object);
void remove_objects(Map& map, std::span<const ObjectKey> objects);
// Each copy lies on its original's layer, in the same place.
std::vector<ObjectKey> duplicate_objects(Map& map, std::span<const ObjectKey> objects);
// Moves them together, so that the first one's position snaps.
void snap_objects(Map& map, std::span<const ObjectKey> objects, Snap snap);
// They stay where they are seen.
Result<> move_objects_to_layer(Map& map, std::span<const ObjectKey> objects, LayerKey layer);

enum class Stacking { raise, lower, to_top, to_bottom };
void restack_objects(Map& map, std::span<const ObjectKey> objects, Stacking stacking);

} // namespace gulch
