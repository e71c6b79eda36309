#include "core/edit/within_limits.hpp"

#include "core/base/text.hpp"
#include "core/map/limits.hpp"

#include <algorithm>
#include <utility>

namespace gulch {
namespace {

std::unexpected<Error> too_many(std::int64_t limit, std::string_view things) {
    return fail(formatted("a map can have at most {} {}", with_commas(limit), things));
}

Result<> check_size(const Map& map) {
    const auto most_along = [](int tile_side) {
        return std::min(limits::map_side, max_coordinate / std::max(1, tile_side));
    };
    if (const int most = most_along(map.tile_size.width); map.size.width > most) return too_many(most, "columns");
    if (const int most = most_along(map.tile_size.height); map.size.height > most) return too_many(most, "rows");
    if (area(map.size) > limits::layer_cells) return too_many(limits::layer_cells, "cells in a layer");
    return {};
}

// In whole chunks, as the reader counts them. An infinite map's chunk is saved as four, which each count as a whole.
std::int64_t stored_cells(const Map& map, const CellGrid& cells) {
    constexpr int side = CellGrid::chunk_side;
    std::int64_t chunks = 0;
    if (map.infinite)
        cells.for_each_chunk([&](Rect, const CellGrid::Chunk&) { chunks += 4; });
    else
        chunks = area({ceil_div(map.size.width, side), ceil_div(map.size.height, side)});
    return chunks * side * side;
}

} // namespace

Result<> check_limits(const Map& map) {
    if (!map.infinite) GULCH_TRY(check_size(map));
    if (std::cmp_greater(map.tilesets.size(), limits::tilesets)) return too_many(limits::tilesets, "tilesets");
    const std::vector<PlacedLayer> layers = placed_layers(map);
    if (std::cmp_greater(layers.size(), limits::layers)) return too_many(limits::layers, "layers");
    std::int64_t cells = 0;
    for (const PlacedLayer& placed : layers) {
        if (placed.layer->group() && placed.depth >= limits::nesting)
            return too_many(limits::nesting, "groups inside each other");
        if (const TileLayer* tiles = placed.layer->tiles()) cells += stored_cells(map, tiles->cells);
    }
    if (cells > limits::map_cells) return too_many(limits::map_cells, "cells in all its layers");
    return {};
}

} // namespace gulch
