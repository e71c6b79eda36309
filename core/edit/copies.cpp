#include "core/edit/copies.hpp"

#include "core/base/text.hpp"

#include <functional>
#include <map>
#include <set>
#include <string>

namespace gulch {
namespace {

using NewIds = std::map<std::int64_t, int>;

void change_references(Properties& properties, const std::function<std::int64_t(std::int64_t)>& change) {
    for (Property& property : properties) {
        change_references(property.children, change);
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

} // namespace gulch
