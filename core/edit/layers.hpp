#pragma once

#include "core/base/error.hpp"
#include "core/map/map.hpp"

#include <span>
#include <string>
#include <vector>

// To rename, hide or lock a layer, change what find_layer gives. A function that fails leaves the map as it was.
namespace gulch {

enum class LayerType { tiles, objects, image, group };

inline LayerType type_of(const Layer& layer) {
    return static_cast<LayerType>(layer.content.index());
}

// These layers and all that are inside them, in drawing order.
std::vector<PlacedLayer> layers_within(const Map& map, std::span<const LayerKey> layers);
// Those of them that are neither hidden nor locked.
std::vector<Layer*> editable_layers(Map& map, std::span<const LayerKey> layers);
// Those that are not locked. An edit of the whole map reaches hidden layers too, as they often hold the collisions.
std::vector<Layer*> unlocked_layers(Map& map, std::span<const LayerKey> layers);
// The keys of the layers that are in no group: with all inside them, the whole map.
std::vector<LayerKey> top_layers(const Map& map);
// All layers as a list shows them: topmost first, each group before its members.
std::vector<LayerKey> listed_layers(const Map& map);
// An error that says why the layer's content cannot be edited: it is hidden, locked or of another type.
Result<> require_editable(const Map& map, LayerKey layer, LayerType type);
// The layer with what its groups pass down. Its `layer` is null if there is none.
PlacedLayer find_placed(const Map& map, LayerKey layer);

// Adds an empty layer just above `above`, or on top of all. With no name, it is called "Tile Layer 2" or the like.
LayerKey add_layer(Map& map, LayerType type, std::string name = {}, LayerKey above = {});
void remove_layers(Map& map, std::span<const LayerKey> layers);
// Puts each copy just above its original, and returns the copies.
std::vector<LayerKey> duplicate_layers(Map& map, std::span<const LayerKey> layers);

enum class Placing { above, below, inside };
// Fails if `target` is inside one of the layers.
Result<> move_layers(Map& map, std::span<const LayerKey> layers, Placing placing, LayerKey target);
// One step up or down the list of layers, into and out of groups.
void raise_layers(Map& map, std::span<const LayerKey> layers);
void lower_layers(Map& map, std::span<const LayerKey> layers);

// Returns the new group, which takes the place of the topmost layer.
LayerKey group_layers(Map& map, std::span<const LayerKey> layers);
// Dissolves groups, and takes other layers out of their group. They keep their look and inherit the group's
// properties. Returns the freed layers.
std::vector<LayerKey> ungroup_layers(Map& map, std::span<const LayerKey> layers);

// Merges a tile or object layer into the one below it, and returns that one.
Result<LayerKey> merge_down(Map& map, LayerKey layer);

} // namespace gulch
