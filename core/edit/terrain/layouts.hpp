#pragma once

#include "core/base/error.hpp"
#include "core/map/tileset.hpp"

#include <span>
#include <string>
#include <string_view>
#include <vector>

// The usual ways to arrange a terrain's tiles in a sheet. Places in a sheet are counted in tiles.
namespace gulch::terrain {

struct Layout {
    static constexpr int unused = -1;

    std::string_view name;
    WangType type = WangType::corner;
    Size size;
    std::vector<int> masks;     // Row by row. Bit n is set where place n of a WangId has the terrain.
    bool has_lone_tile = false; // Mask 0 is a single cell of the terrain, not what lies around it.
};

inline constexpr std::string_view opacity_layout_name = "Corner tiles in any order, by their opaque corners";

std::span<const Layout> standard_layouts();

// `origin` is the layout's top left tile. An error if the layout does not fit in the sheet there.
Result<WangSet> set_from_layout(const Tileset& sheet, const Layout& layout, Point origin, std::string name);

// The standard layout at `origin` that explains the tiles' pixels best; null if none does.
const Layout* detect_layout(const Tileset& sheet, Point origin);
// For corner tiles in any order on a transparent ground: the terrain is where they are opaque.
Layout layout_from_opacity(const Tileset& sheet, Rect block);

} // namespace gulch::terrain
