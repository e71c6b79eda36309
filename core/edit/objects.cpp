#include "core/edit/objects.hpp"

#include "core/base/text.hpp"
#include "core/edit/layers.hpp"
#include "core/edit/object_transforms.hpp"
#include "core/render/placement.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <set>
#include <utility>

namespace gulch {
namespace {

using Objects = std::vector<Shared<Object>>;

class KeySet {
public:
    explicit KeySet(std::span<const ObjectKey> keys) : keys_(keys.begin(), keys.end()) { std::ranges::sort(keys_); }
    bool operator()(const Shared<Object>& object) const { return std::ranges::binary_search(keys_, object->key); }

private:
    std::vector<ObjectKey> keys_;
};

std::vector<PlacedLayer> editable_object_layers(const Map& map) {
    std::vector<PlacedLayer> layers = placed_layers(map);
    std::erase_if(
        layers, [](const PlacedLayer& placed) { return !placed.layer->objects() || !placed.visible || placed.locked; });
    return layers;
}

// Calls change(a layer's objects, its offset) for each editable layer that holds one of the chosen.
void change_lists(Map& map, const KeySet& chosen, const std::function<void(Objects&, PointF)>& change) {
    for (const PlacedLayer& placed : editable_object_layers(map))
        if (std::ranges::any_of(*placed.layer->objects()->objects, std::cref(chosen)))
            change(find_layer(map, placed.layer->key)->objects()->objects.edit(), placed.offset);
}

// No part of the object is further than this from its position. Far quicker than its outline.
double radius_of(const Map& map, const Placement& placement, const Object& object) {
    const auto length = [&](PointF unit) {
        const PointF pixels = placement.to_pixels(unit) - placement.to_pixels({});
        return std::abs(pixels.x) + std::abs(pixels.y);
    };
    const RectF box = object_box(map, object);
    return (std::abs(box.x) + std::abs(box.y) + std::abs(box.width) + std::abs(box.height)) *
           std::max({1.0, length({1, 0}), length({0, 1})});
}

bool is_hit(const Map& map, const Placement& placement, const Object& object, PointF pixel, double reach) {
    const PointF away = pixel - placement.to_pixels(object.position);
    return std::max(std::abs(away.x), std::abs(away.y)) <= radius_of(map, placement, object) + reach &&
           object_hit(map, object, pixel, reach);
}

bool segment_touches(PointF from, PointF to, RectF box) {
    double enter = 0, leave = 1;
    const auto clip = [&](double start, double change, double low, double high) {
        if (change == 0) return start >= low && start <= high;
        const double a = (low - start) / change, b = (high - start) / change;
        enter = std::max(enter, std::min(a, b));
        leave = std::min(leave, std::max(a, b));
        return enter <= leave;
    };
    return clip(from.x, to.x - from.x, box.x, box.right()) && clip(from.y, to.y - from.y, box.y, box.bottom());
}

bool outline_touches(const Map& map, const Object& object, RectF box) {
    const std::vector<PointF> outline = object_outline(map, object);
    for (std::size_t index = 0; index < outline.size(); ++index) {
        const std::size_t closing = object.shape == Shape::polyline ? index : 0;
        if (segment_touches(outline[index], outline[index + 1 < outline.size() ? index + 1 : closing], box))
            return true;
    }
    return false;
}

// Each chosen object passes the next one that is not.
template <class Range>
void step_forward(Range&& objects, const KeySet& chosen) {
    for (std::size_t index = objects.size(); index-- > 1;)
        if (chosen(objects[index - 1]) && !chosen(objects[index])) std::swap(objects[index - 1], objects[index]);
}

using NewIds = std::map<std::int64_t, int>;

void change_references(std::span<Property> properties, const std::function<std::int64_t(std::int64_t)>& change) {
    for (Property& property : properties) {
        change_references(children_to_edit(property), change);
        if (property.type != PropertyType::object) continue;
        if (const auto id = parse_integer(property.value); id && *id != 0 && change(*id) != *id)
            property.value = std::to_string(change(*id));
    }
}

void follow(Properties& properties, const NewIds& ids) {
    change_references(properties, [&](std::int64_t id) { return ids.contains(id) ? ids.at(id) : id; });
}

NewIds renew_objects(Map& map, const std::vector<Object*>& objects) {
    NewIds ids;
    for (Object* object : objects) {
        // The first look through the map makes its counter safe to count on from.
        const int id = ids.empty() ? take_object_id(map) : map.next_object_id++;
        ids.try_emplace(object->id, id);
        object->id = id;
        object->key = ObjectKey::make();
    }
    for (Object* object : objects)
        follow(object->properties, ids);
    return ids;
}

} // namespace

void renew(Map& map, Layer& copy) {
    Map holder;
    holder.layers.push_back(std::move(copy));
    std::vector<Object*> objects;
    for (Layer* layer : all_layers(holder)) {
        layer->key = LayerKey::make();
        layer->id = take_layer_id(map);
        if (ObjectGroup* group = layer->objects())
            for (Shared<Object>& object : group->objects.edit())
                objects.push_back(&object.edit());
    }
    const NewIds ids = renew_objects(map, objects);
    for (Layer* layer : all_layers(holder))
        follow(layer->properties, ids);
    copy = std::move(holder.layers.front());
}

void renew(Map& map, std::span<Object> copies) {
    std::vector<Object*> objects;
    objects.reserve(copies.size());
    for (Object& copy : copies)
        objects.push_back(&copy);
    renew_objects(map, objects);
}

void drop_outside_references(std::span<Object> copies) {
    std::set<std::int64_t> ids;
    for (const Object& copy : copies)
        ids.insert(copy.id);
    for (Object& copy : copies)
        change_references(copy.properties, [&](std::int64_t id) { return ids.contains(id) ? id : 0; });
}

std::vector<PlacedObject> editable_objects(const Map& map, std::span<const ObjectKey> objects) {
    std::vector<PlacedObject> found;
    if (objects.empty()) return found;
    const KeySet chosen(objects);
    for (const PlacedLayer& placed : editable_object_layers(map))
        for (const Shared<Object>& object : *placed.layer->objects()->objects)
            if (chosen(object)) found.push_back({&*object, placed.layer->key, placed.offset});
    return found;
}

void change_objects(Map& map, std::span<const ObjectKey> objects, const std::function<void(Object&, PointF)>& change) {
    const KeySet chosen(objects);
    change_lists(map, chosen, [&](Objects& list, PointF offset) {
        for (Shared<Object>& object : list) {
            if (!chosen(object)) continue;
            Object changed = *object;
            change(changed, offset);
            if (changed != *object) object = std::move(changed);
        }
    });
}

std::vector<ObjectKey> objects_at(const Map& map, PointF pixel, double reach) {
    std::vector<ObjectKey> keys;
    const Placement placement(map);
    for (const PlacedLayer& placed : editable_object_layers(map)) {
        std::vector<const Object*> hit;
        for (const Shared<Object>& object : *placed.layer->objects()->objects)
            if (object->visible && is_hit(map, placement, *object, pixel - placed.offset, reach))
                hit.push_back(&*object);
        if (placed.layer->objects()->draw_order == DrawOrder::top_down)
            std::ranges::stable_sort(hit, {},
                                     [&](const Object* each) { return placement.to_pixels(each->position).y; });
        keys.append_range(hit | std::views::transform(&Object::key));
    }
    std::ranges::reverse(keys);
    return keys;
}

std::vector<ObjectKey> objects_touching(const Map& map, RectF pixels) {
    std::vector<ObjectKey> keys;
    for (const PlacedLayer& placed : editable_object_layers(map))
        for (const Shared<Object>& object : *placed.layer->objects()->objects)
            if (object->visible && outline_touches(map, *object, pixels.moved(-placed.offset)))
                keys.push_back(object->key);
    return keys;
}

RectF bounds_of_objects(const Map& map, std::span<const ObjectKey> objects) {
    std::vector<PointF> corners;
    for (const PlacedObject& placed : editable_objects(map, objects)) {
        const RectF box = object_bounds(map, *placed.object).moved(placed.offset);
        corners.insert(corners.end(), {box.origin(), {box.right(), box.bottom()}});
    }
    return corners.empty() ? RectF{} : bounds_of(corners);
}

Result<std::vector<ObjectKey>> add_objects(Map& map, LayerKey layer, std::vector<Object> objects) {
    GULCH_TRY(require_editable(map, layer, LayerType::objects));
    renew(map, objects);
    std::vector<ObjectKey> keys;
    keys.reserve(objects.size());
    Objects& list = find_layer(map, layer)->objects()->objects.edit();
    for (Object& object : objects)
        keys.push_back(list.emplace_back(std::move(object))->key);
    return keys;
}

Result<ObjectKey> add_object(Map& map, LayerKey layer, Object object) {
    GULCH_LET(keys, add_objects(map, layer, {std::move(object)}));
    return keys.front();
}

void remove_objects(Map& map, std::span<const ObjectKey> objects) {
    const KeySet chosen(objects);
    change_lists(map, chosen, [&](Objects& list, PointF) { std::erase_if(list, std::cref(chosen)); });
}

std::vector<ObjectKey> duplicate_objects(Map& map, std::span<const ObjectKey> objects) {
    const std::vector<PlacedObject> originals = editable_objects(map, objects);
    std::vector<Object> copies;
    copies.reserve(originals.size());
    for (const PlacedObject& placed : originals)
        copies.push_back(*placed.object);
    renew(map, copies);
    std::vector<ObjectKey> keys;
    for (std::size_t index = 0; index < copies.size(); ++index) {
        Objects& list = find_layer(map, originals[index].layer)->objects()->objects.edit();
        keys.push_back(list.emplace_back(std::move(copies[index]))->key);
    }
    return keys;
}

void snap_objects(Map& map, std::span<const ObjectKey> objects, Snap snap) {
    const std::vector<PlacedObject> placed = editable_objects(map, objects);
    if (placed.empty()) return;
    const PointF first = placed.front().object->position, by = snapped(map, first, snap) - first;
    change_objects(map, objects, [&](Object& object, PointF) { object.position = tidied(object.position + by); });
}

Result<> move_objects_to_layer(Map& map, std::span<const ObjectKey> objects, LayerKey layer) {
    GULCH_TRY(require_editable(map, layer, LayerType::objects));
    const PointF offset = find_placed(map, layer).offset;
    Objects movers;
    for (const PlacedObject& placed : editable_objects(map, objects))
        move_object(map, movers.emplace_back(*placed.object).edit(), placed.offset - offset);
    remove_objects(map, objects);
    find_layer(map, layer)->objects()->objects.edit().append_range(movers);
    return {};
}

void restack_objects(Map& map, std::span<const ObjectKey> objects, Stacking stacking) {
    const KeySet chosen(objects);
    change_lists(map, chosen, [&](Objects& list, PointF) {
        switch (stacking) {
        case Stacking::raise: step_forward(list, chosen); break;
        case Stacking::lower: step_forward(list | std::views::reverse, chosen); break;
        case Stacking::to_top: std::ranges::stable_partition(list, std::not_fn(chosen)); break;
        case Stacking::to_bottom: std::ranges::stable_partition(list, chosen); break;
        }
    });
}

} // namespace gulch
