#pragma once

#include "core/edit/terrain/palette.hpp"

#include <cstdint>
#include <vector>

namespace gulch::terrain {

struct Stroke {
    ColourId colour = 1;
    bool erases = false;
    // A centre stands for its whole tile. For a terrain with a lone tile, it stands for one cell that joins up with
    // the cells of that terrain around it.
    std::vector<Node> nodes;
    std::uint64_t seed = 0; // Chooses among tiles that fit equally well.
};

// Paints on a tile layer, and changes the tiles around the stroke so that all join up. Tiles that are not in the set
// change only under the stroke itself. Returns false, and changes nothing, if the set lacks the transitions.
bool paint(Map& map, LayerKey layer, const Palette& palette, const Stroke& stroke);

} // namespace gulch::terrain
