#pragma once

#include "core/level/kinds.hpp"
#include "core/level/mode.hpp"
#include "core/level/setup/clues.hpp"

#include <optional>
#include <vector>

// Making an existing Tiled map playable.
namespace gulch::setup {

struct KindRule {
    Clue clue;
    Kind kind = Kind::none;

    friend bool operator==(const KindRule&, const KindRule&) = default;
};

// All that holds for every level of a game.
struct Setup {
    Mode mode = first_mode_with(Kind::start);
    std::vector<KindRule> rules;
    Adjustment adjust; // Empty leaves each map's own settings.
};

// Writes it into the properties of the map and of its layers, objects and tiles. What has a kind keeps it.
// Fails, and changes nothing, on a map that cannot be played whatever its kinds.
Result<> apply_setup(Map& map, const Setup& setup);

// With a mode and one empty tile layer.
Result<Map> empty_level(Mode mode, Size cells, Size tile);

// Nothing takes the kind away.
void set_tile_kind(Tileset& tileset, TileId id, std::optional<Kind> kind);

} // namespace gulch::setup
