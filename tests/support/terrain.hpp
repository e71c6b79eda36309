#pragma once

#include "core/edit/terrain/palette.hpp"
#include "core/render/placement.hpp"

#include <vector>

namespace gulch::test {

// The cells of `area` whose terrain does not match a neighbour's along an edge.
inline std::vector<Point> terrain_seams(const Map& map, LayerKey layer, const terrain::Palette& palette, Rect area) {
    const CellGrid& cells = find_layer(map, layer)->tiles()->cells;
    const Placement placement(map);
    std::vector<Point> seams;
    for (int y = area.y; y < area.bottom(); ++y)
        for (int x = area.x; x < area.right(); ++x)
            for (const int side : {2, 4}) {
                const Point next = placement.neighbour({x, y}, static_cast<Side>(side));
                const auto here = palette.colours_of(cells.at({x, y})), there = palette.colours_of(cells.at(next));
                for (int along = -1; along <= 1 && here && there && area.contains(next); ++along)
                    if ((*here)[side + along] != (*there)[(side + 4 - along) % 8]) seams.push_back({x, y});
            }
    return seams;
}

} // namespace gulch::test
