#include "core/level/setup/layer_kinds.hpp"

#include "core/edit/layers.hpp"
#include "core/level/setup/setup.hpp"

#include <algorithm>
#include <map>
#include <ranges>

namespace gulch::setup {
namespace {

// Hands the kinds of the groups around the layer down to their members, the outermost first.
void hand_down_to(Map& map, LayerKey layer) {
    const Layer* parent = find_placed(map, layer).parent;
    if (!parent) return;
    hand_down_to(map, parent->key);
    Layer& group = *find_layer(map, parent->key);
    const Property* kind = find_property(group.properties, kind_property);
    if (!kind) return;
    for (Layer& member : group.group()->layers)
        if (!has_kind(member.properties)) set_property(member.properties, kind_property, kind->value);
    remove_property(group.properties, kind_property);
}

} // namespace

std::vector<LayerKind> layers_overriding(const Map& map, const std::set<Gid>& tiles) {
    std::vector<LayerKind> found;
    std::map<const Layer*, std::optional<Kind>> kinds;
    for (const PlacedLayer& placed : placed_layers(map)) {
        const Layer& layer = *placed.layer;
        const std::optional<Kind> own = declared_kind(layer.properties, {}).value_or(std::nullopt);
        const std::optional<Kind> kind = kinds[&layer] = own ? own : kinds[placed.parent];
        if (!kind || !layer.tiles()) continue;
        const auto is_overridden = [&](Gid gid) {
            return tiles.contains(gid) && kind_of_tile(map, gid).value_or(kind).value_or(*kind) != *kind;
        };
        if (std::ranges::any_of(std::views::keys(tile_uses(layer.tiles()->cells)), is_overridden))
            found.push_back({layer.key, layer.name, *kind});
    }
    return found;
}

void give_kind_to_tiles(Map& map, const Layer& layer, Kind kind) {
    for (const Gid gid : std::views::keys(tile_uses(layer.tiles()->cells))) {
        const TileRef tile = resolve(map, gid);
        if (!tile.owner || tile.owner->missing || (tile.tile() && has_kind(tile.tile()->properties))) continue;
        set_tile_kind(map.tilesets[tile.owner - map.tilesets.data()].tileset.edit(), tile.id, kind);
    }
}

void move_kind_to_tiles(Map& map, const LayerKind& from) {
    if (!find_layer(map, from.layer)) return;
    hand_down_to(map, from.layer);
    Layer& layer = *find_layer(map, from.layer);
    remove_property(layer.properties, kind_property);
    give_kind_to_tiles(map, layer, from.kind);
}

} // namespace gulch::setup
