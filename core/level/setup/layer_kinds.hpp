#pragma once

#include "core/level/kinds.hpp"

#include <set>
#include <vector>

// A tile layer's kind counts in place of its tiles' kinds, which surprises whoever gives a tile one.
namespace gulch::setup {

struct LayerKind {
    LayerKey layer;
    std::string name;
    Kind kind = Kind::none;
};

// The tile layers that hold one of the tiles, and that have another kind than it, of their own or from a group.
std::vector<LayerKind> layers_overriding(const Map& map, const std::set<Gid>& tiles);

// Gives the kind to the layer's tiles that have none, wherever they are used.
void give_kind_to_tiles(Map& map, const Layer& layer, Kind kind);
// The same, and the layer is left without a kind. The other layers of its groups keep theirs.
void move_kind_to_tiles(Map& map, const LayerKind& from);

} // namespace gulch::setup
