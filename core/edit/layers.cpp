#include "core/edit/layers.hpp"

#include "core/base/text.hpp"
#include "core/edit/cells.hpp"
#include "core/edit/objects.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <set>
#include <utility>

namespace gulch {
namespace {

constexpr std::array<std::string_view, 4> default_names{"Tile Layer", "Object Layer", "Image Layer", "Group"};
constexpr std::array<std::string_view, 4> type_names{"a tile layer", "an object layer", "an image layer", "a group"};

// Where a layer stands among its siblings.
struct Slot {
    LayerKey parent;
    std::vector<Layer>* siblings = nullptr;
    std::ptrdiff_t index = 0;

    Layer& layer() const { return (*siblings)[index]; }
};

// The layer must exist.
Slot slot_of(Map& map, LayerKey key) {
    const Layer* parent = find_placed(map, key).parent;
    std::vector<Layer>& siblings = parent ? find_layer(map, parent->key)->group()->layers : map.layers;
    return {parent ? parent->key : LayerKey{}, &siblings,
            std::ranges::find(siblings, key, &Layer::key) - siblings.begin()};
}

Layer take(Map& map, LayerKey key) {
    const Slot slot = slot_of(map, key);
    Layer layer = std::move(slot.layer());
    slot.siblings->erase(slot.siblings->begin() + slot.index);
    return layer;
}

void put(Map& map, Layer layer, Placing placing, LayerKey target) {
    const Slot slot = slot_of(map, target);
    if (placing == Placing::inside)
        slot.layer().group()->layers.push_back(std::move(layer));
    else
        slot.siblings->insert(slot.siblings->begin() + slot.index + (placing == Placing::above), std::move(layer));
}

// Those that exist and are not inside another of them, bottom first.
std::vector<LayerKey> outermost(const Map& map, std::span<const LayerKey> layers) {
    std::vector<LayerKey> outer;
    std::set<const Layer*> seen;
    for (const PlacedLayer& placed : layers_within(map, layers)) {
        if (!seen.contains(placed.parent)) outer.push_back(placed.layer->key);
        seen.insert(placed.layer);
    }
    return outer;
}

void list(const std::vector<Layer>& layers, std::vector<LayerKey>& listed) {
    for (const Layer& layer : layers | std::views::reverse) {
        listed.push_back(layer.key);
        if (layer.group()) list(layer.group()->layers, listed);
    }
}

std::string unused_name(const Map& map, LayerType type) {
    std::set<std::string_view> taken;
    int number = 1;
    for (const PlacedLayer& placed : placed_layers(map)) {
        taken.insert(placed.layer->name);
        number += type_of(*placed.layer) == type;
    }
    for (;; ++number)
        if (std::string name = formatted("{} {}", default_names[std::to_underlying(type)], number);
            !taken.contains(name))
            return name;
}

// Returns false if the layer is at the end of the list.
bool step(Map& map, LayerKey key, bool up) {
    const Slot slot = slot_of(map, key);
    const Placing onward = up ? Placing::above : Placing::below;
    const std::ptrdiff_t next = slot.index + (up ? 1 : -1);
    if (next < 0 || next == std::ssize(*slot.siblings)) {
        if (slot.parent) put(map, take(map, key), onward, slot.parent);
        return static_cast<bool>(slot.parent);
    }
    const Layer& neighbour = (*slot.siblings)[next];
    LayerKey target = neighbour.key;
    Placing placing = neighbour.group() ? Placing::inside : onward;
    if (up && neighbour.group() && !neighbour.group()->layers.empty()) {
        target = neighbour.group()->layers.front().key;
        placing = Placing::below;
    }
    put(map, take(map, key), placing, target);
    return true;
}

// Gives a layer what its group passed down to it.
Layer freed(Layer child, Layer group) {
    child.properties = merged(std::move(group.properties), child.properties);
    group.content = GroupLayer{{child}};
    const PlacedLayer placed = placed_layers(Map{.layers = {std::move(group)}})[1];
    child.visible = placed.visible;
    child.locked = placed.locked;
    child.opacity = placed.opacity;
    child.offset = placed.offset;
    child.parallax = placed.parallax;
    child.tint = placed.tint;
    return child;
}

} // namespace

std::vector<PlacedLayer> layers_within(const Map& map, std::span<const LayerKey> layers) {
    std::vector<PlacedLayer> within;
    std::set<const Layer*> groups;
    for (const PlacedLayer& placed : placed_layers(map)) {
        if (!groups.contains(placed.parent) && !std::ranges::contains(layers, placed.layer->key)) continue;
        within.push_back(placed);
        if (placed.layer->group()) groups.insert(placed.layer);
    }
    return within;
}

std::vector<Layer*> editable_layers(Map& map, std::span<const LayerKey> layers) {
    std::vector<Layer*> editable;
    for (const PlacedLayer& placed : layers_within(map, layers))
        if (placed.visible && !placed.locked) editable.push_back(find_layer(map, placed.layer->key));
    return editable;
}

std::vector<Layer*> unlocked_layers(Map& map, std::span<const LayerKey> layers) {
    std::vector<Layer*> unlocked;
    for (const PlacedLayer& placed : layers_within(map, layers))
        if (!placed.locked) unlocked.push_back(find_layer(map, placed.layer->key));
    return unlocked;
}

std::vector<LayerKey> top_layers(const Map& map) {
    return map.layers | std::views::transform(&Layer::key) | std::ranges::to<std::vector>();
}

std::vector<LayerKey> listed_layers(const Map& map) {
    std::vector<LayerKey> listed;
    list(map.layers, listed);
    return listed;
}

Result<> require_editable(const Map& map, LayerKey layer, LayerType type) {
    const PlacedLayer placed = find_placed(map, layer);
    if (!placed.layer || type_of(*placed.layer) != type)
        return fail(formatted("select {} first", type_names[std::to_underlying(type)]));
    if (placed.locked) return fail(formatted("the layer \"{}\" is locked", placed.layer->name));
    if (!placed.visible) return fail(formatted("the layer \"{}\" is hidden", placed.layer->name));
    return {};
}

PlacedLayer find_placed(const Map& map, LayerKey layer) {
    for (const PlacedLayer& placed : placed_layers(map))
        if (placed.layer->key == layer) return placed;
    return {};
}

LayerKey add_layer(Map& map, LayerType type, std::string name, LayerKey above) {
    Layer layer{.id = take_layer_id(map), .name = name.empty() ? unused_name(map, type) : std::move(name)};
    if (type == LayerType::objects) layer.content = ObjectGroup{};
    if (type == LayerType::image) layer.content = ImageLayer{};
    if (type == LayerType::group) layer.content = GroupLayer{};
    if (TileLayer* tiles = layer.tiles())
        for (const Layer* other : all_layers(map))
            if (other->tiles()) tiles->encoding = other->tiles()->encoding;
    const LayerKey key = layer.key;
    if (find_layer(map, above))
        put(map, std::move(layer), Placing::above, above);
    else
        map.layers.push_back(std::move(layer));
    return key;
}

void remove_layers(Map& map, std::span<const LayerKey> layers) {
    for (const LayerKey key : outermost(map, layers))
        take(map, key);
}

std::vector<LayerKey> duplicate_layers(Map& map, std::span<const LayerKey> layers) {
    std::vector<LayerKey> copies;
    for (const LayerKey key : outermost(map, layers)) {
        Layer copy = *find_layer(map, key);
        copy.name += " copy";
        renew(map, copy);
        copies.push_back(copy.key);
        put(map, std::move(copy), Placing::above, key);
    }
    return copies;
}

Result<> move_layers(Map& map, std::span<const LayerKey> layers, Placing placing, LayerKey target) {
    const Layer* beside = find_layer(map, target);
    if (!beside || (placing == Placing::inside && !beside->group())) return fail("only a group can hold layers");
    for (const PlacedLayer& placed : layers_within(map, layers))
        if (placed.layer == beside) return fail("a layer cannot be moved into itself");
    for (const LayerKey key : outermost(map, layers)) {
        put(map, take(map, key), placing, target);
        if (placing == Placing::above) target = key;
    }
    return {};
}

void raise_layers(Map& map, std::span<const LayerKey> layers) {
    for (const LayerKey key : outermost(map, layers) | std::views::reverse)
        if (!step(map, key, true)) return;
}

void lower_layers(Map& map, std::span<const LayerKey> layers) {
    for (const LayerKey key : outermost(map, layers))
        if (!step(map, key, false)) return;
}

LayerKey group_layers(Map& map, std::span<const LayerKey> layers) {
    const std::vector<LayerKey> members = outermost(map, layers);
    const LayerKey group = add_layer(map, LayerType::group, {}, members.empty() ? LayerKey{} : members.back());
    for (const LayerKey key : members)
        put(map, take(map, key), Placing::inside, group);
    return group;
}

std::vector<LayerKey> ungroup_layers(Map& map, std::span<const LayerKey> layers) {
    std::vector<LayerKey> released;
    for (const LayerKey key : outermost(map, layers) | std::views::reverse) {
        const Slot slot = slot_of(map, key);
        const LayerKey group_key = slot.layer().group() ? key : slot.parent;
        if (!group_key) continue;
        const Layer group = *find_layer(map, group_key);
        for (const Layer& child : group.group()->layers | std::views::reverse) {
            if (group_key != key && child.key != key) continue;
            put(map, freed(take(map, child.key), group), Placing::above, group_key);
            released.push_back(child.key);
        }
        if (group_key == key) take(map, key);
    }
    return released;
}

Result<LayerKey> merge_down(Map& map, LayerKey layer) {
    const Layer* found = find_layer(map, layer);
    if (!found || (!found->tiles() && !found->objects())) return fail("only tile and object layers can be merged");
    const Slot slot = slot_of(map, layer);
    const Layer& upper = slot.layer();
    if (slot.index == 0 || type_of((*slot.siblings)[slot.index - 1]) != type_of(upper))
        return fail(formatted("there is no layer of the same type right below \"{}\"", upper.name));
    Layer& lower = (*slot.siblings)[slot.index - 1];
    for (const LayerKey key : {upper.key, lower.key})
        if (const PlacedLayer placed = find_placed(map, key); placed.locked)
            return fail(formatted("the layer \"{}\" is locked", placed.layer->name));
    if (upper.offset != lower.offset) return fail("layers with different offsets cannot be merged");
    for (const Property& property : upper.properties)
        if (const Property* twin = find_property(lower.properties, property.name); !twin || *twin != property)
            return fail(formatted("merging would lose the property {} of \"{}\"", property.name, upper.name));

    if (upper.tiles())
        overlay(lower.tiles()->cells, upper.tiles()->cells);
    else
        lower.objects()->objects.edit().append_range(*upper.objects()->objects);
    const LayerKey merged_layer = lower.key;
    take(map, layer);
    return merged_layer;
}

} // namespace gulch
