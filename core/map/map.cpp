#include "core/map/map.hpp"

#include "core/map/used_gids.hpp"

#include <algorithm>

namespace gulch {
namespace {

std::optional<Colour> multiplied(std::optional<Colour> a, std::optional<Colour> b) {
    if (!a || !b) return a ? a : b;
    const auto product = [](int x, int y) { return static_cast<std::uint8_t>((x * y + 127) / 255); };
    return Colour{product(a->red, b->red), product(a->green, b->green), product(a->blue, b->blue),
                  product(a->alpha, b->alpha)};
}

void place(const std::vector<Layer>& layers, const PlacedLayer& parent, std::vector<PlacedLayer>& placed) {
    for (const Layer& layer : layers) {
        const PlacedLayer child{
            .layer = &layer,
            .parent = parent.layer,
            .depth = parent.layer ? parent.depth + 1 : 0,
            .visible = parent.visible && layer.visible,
            .locked = parent.locked || layer.locked,
            .opacity = parent.opacity * layer.opacity,
            .offset = parent.offset + layer.offset,
            .parallax = {parent.parallax.x * layer.parallax.x, parent.parallax.y * layer.parallax.y},
            .tint = multiplied(parent.tint, layer.tint)};
        placed.push_back(child);
        if (const GroupLayer* group = layer.group()) place(group->layers, child, placed);
    }
}

// The first layer, at any depth, that `matches`.
template <class Layers, class Matches>
auto search(Layers& layers, const Matches& matches) -> decltype(layers.data()) {
    for (auto& layer : layers) {
        if (matches(layer)) return &layer;
        if (auto* group = layer.group())
            if (auto* found = search(group->layers, matches)) return found;
    }
    return nullptr;
}

// The layer that holds the object, and the object's place in it.
template <class AnyMap>
auto locate(AnyMap& map, ObjectKey key) {
    std::size_t index = 0;
    auto* layer = search(map.layers, [&](const Layer& candidate) {
        if (!candidate.objects()) return false;
        const auto& objects = *candidate.objects()->objects;
        index = std::ranges::find(objects, key, &Object::key) - objects.begin();
        return index < objects.size();
    });
    return std::pair(layer, index);
}

} // namespace

TileRef resolve(const Map& map, Gid gid) {
    const MapTileset* owner = nullptr;
    if (gid.empty()) return {};
    for (const MapTileset& candidate : map.tilesets)
        if (candidate.first_gid <= gid.number() && (!owner || candidate.first_gid >= owner->first_gid))
            owner = &candidate;
    return owner ? TileRef{owner, static_cast<TileId>(gid.number() - owner->first_gid)} : TileRef{};
}

std::vector<PlacedLayer> placed_layers(const Map& map) {
    std::vector<PlacedLayer> placed;
    place(map.layers, {}, placed);
    return placed;
}

std::vector<Layer*> all_layers(Map& map) {
    std::vector<Layer*> layers;
    search(map.layers, [&](Layer& layer) {
        layers.push_back(&layer);
        return false;
    });
    return layers;
}

const Layer* find_layer(const Map& map, LayerKey key) {
    return search(map.layers, [&](const Layer& layer) { return layer.key == key; });
}

Layer* find_layer(Map& map, LayerKey key) {
    return search(map.layers, [&](const Layer& layer) { return layer.key == key; });
}

const Object* find_object(const Map& map, ObjectKey key) {
    const auto [layer, index] = locate(map, key);
    return layer ? &*(*layer->objects()->objects)[index] : nullptr;
}

Object* edit_object(Map& map, ObjectKey key) {
    const auto [layer, index] = locate(map, key);
    return layer ? &layer->objects()->objects.edit()[index].edit() : nullptr;
}

Rect cell_bounds(const Map& map) {
    if (!map.infinite) return Rect::at({}, map.size);
    Rect bounds;
    for (const PlacedLayer& placed : placed_layers(map))
        if (const TileLayer* tiles = placed.layer->tiles()) bounds = bounds.united(tiles->cells.bounds());
    return bounds;
}

Properties effective_properties(const Map& map, const Object& object) {
    const Tile* tile = resolve(map, object.gid).tile();
    Properties properties = tile ? tile->properties : Properties{};
    if (object.object_template) properties = merged(std::move(properties), object.object_template->object.properties);
    return merged(std::move(properties), object.properties);
}

const std::string& effective_class(const Map& map, const Object& object) {
    const Tile* tile = resolve(map, object.gid).tile();
    return object.class_name.empty() && tile ? tile->class_name : object.class_name;
}

int take_layer_id(Map& map) {
    for (const Layer* layer : all_layers(map))
        map.next_layer_id = std::max(map.next_layer_id, layer->id + 1);
    return map.next_layer_id++;
}

int take_object_id(Map& map) {
    for (const Layer* layer : all_layers(map))
        if (const ObjectGroup* group = layer->objects())
            for (const Shared<Object>& object : *group->objects)
                map.next_object_id = std::max(map.next_object_id, object->id + 1);
    return map.next_object_id++;
}

std::uint32_t next_first_gid(const Map& map) {
    std::uint32_t next = 1;
    for (const MapTileset& entry : map.tilesets)
        next = std::max(next, entry.gid_of(std::max(1, entry.tileset->id_limit())).bits);
    // How far a missing tileset reaches shows only in the gids that use it.
    if (std::ranges::none_of(map.tilesets, &MapTileset::missing)) return next;
    for_each_gid(map, [&](Gid gid) { next = std::max(next, gid.number() + 1); });
    return next;
}

} // namespace gulch
