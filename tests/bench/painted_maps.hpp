#pragma once

// Generated maps for the drawing benchmarks.

#include "core/base/random.hpp"
#include "core/map/map.hpp"

#include <vector>

namespace gulch::bench {

inline constexpr int opaque_tiles = 48, cut_out_tiles = 16;

// Opaque tiles, then triangles with a soft edge.
inline MapTileset painted_tileset(int side) {
    Random random(1);
    Image sheet({side * (opaque_tiles + cut_out_tiles), side});
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < sheet.size().width; ++x) {
            const int alpha = x < side * opaque_tiles || x % side < y ? 255 : x % side == y ? 128 : 0;
            const auto colour = static_cast<std::uint32_t>(x / side * 0x051B2F + random.below(16));
            sheet.at({x, y}) = to_pixel(rgb(colour, static_cast<std::uint8_t>(alpha)));
        }
    Tileset tileset{.tile_size = {side, side}};
    tileset.image.picture = Picture::from_image(std::move(sheet));
    return {.tileset = tileset};
}

// Ledges of opaque tiles with cut-out ends, over about `percent` of the cells.
inline Layer ledges(Random& random, Size size, int percent) {
    std::vector<Gid> cells(area(size));
    for (std::size_t start = 0; start + 8 <= cells.size(); start += 8) {
        if (!random.chance(percent)) continue;
        for (int step = 0; step < 8; ++step)
            cells[start + step].bits =
                1 + (step % 7 == 0 ? opaque_tiles + random.below(cut_out_tiles) : random.below(opaque_tiles));
    }
    Layer layer;
    layer.tiles()->cells.write(Rect::at({}, size), cells);
    return layer;
}

inline Map painted_map(int tile_side, Size size, int layers, double opacity = 1) {
    Random random(2);
    Map map{.size = size, .tile_size = {tile_side, tile_side}, .background = rgb(0x9FD4F0)};
    map.tilesets.push_back(painted_tileset(tile_side));
    for (int index = 0; index < layers; ++index)
        map.layers.emplace_back(ledges(random, size, 40)).opacity = opacity;
    return map;
}

} // namespace gulch::bench
