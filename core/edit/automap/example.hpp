#pragma once

#include "core/base/error.hpp"
#include "core/edit/stamp.hpp"

#include <vector>

namespace gulch::automap {

// A part of a map that shows what a rule should do.
struct Example {
    CellSelection cells;
    std::vector<LayerKey> inputs;  // The tile layers that hold what to look for.
    std::vector<LayerKey> outputs; // The tile and object layers that hold what to put there.
    Stamp replacement;             // If not empty, it goes over the first input, from the top left corner.
    bool keeps_gaps = true;        // An input's empty cells must be empty.
    double probability = 1;        // That the rule applies where it matches.
};

// Adds the rule below those that `rule_map` has. `special` is Tiled's built-in tileset. An error leaves it as it was.
Result<> add_rule(Map& rule_map, const Map& map, const Example& example, const MapTileset& special);

} // namespace gulch::automap
