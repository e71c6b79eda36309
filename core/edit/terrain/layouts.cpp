#include "core/edit/terrain/layouts.hpp"

#include "core/base/text.hpp"
#include "core/edit/terrain/sets.hpp"
#include "core/render/blit.hpp"

#include <algorithm>
#include <cstdlib>
#include <ranges>
#include <utility>

namespace gulch::terrain {
namespace {

bool fits(const Tileset& sheet, const Layout& layout, Point origin) {
    return !sheet.is_collection() && Rect{0, 0, sheet.columns(), sheet.rows()}.contains(Rect::at(origin, layout.size));
}

TileId tile_at(const Tileset& sheet, Rect block, std::size_t index) {
    return (block.y + static_cast<int>(index) / block.width) * sheet.columns() + block.x +
           static_cast<int>(index) % block.width;
}

bool has_slot(int mask, int slot) {
    return (mask >> slot & 1) != 0;
}

std::size_t fullest_tile(const Layout& layout) {
    return std::ranges::max_element(layout.masks) - layout.masks.begin();
}

// The pixels at one corner of a tile, or in the middle of one edge. None if its image is missing.
std::vector<Pixel> patch_at(const Tileset& sheet, TileId id, int slot) {
    const ConstImageView tile = tile_pixels(sheet, id);
    const Size size{ceil_div(tile.size.width, 6), ceil_div(tile.size.height, 6)};
    const Point corner{(tile.size.width - size.width) * (slot_offsets[slot].x + 1) / 2,
                       (tile.size.height - size.height) * (slot_offsets[slot].y + 1) / 2};
    std::vector<Pixel> pixels;
    for (int y = 0; y < size.height; ++y)
        pixels.append_range(std::span(tile.row(corner.y + y) + corner.x, size.width));
    return pixels;
}

double difference(std::span<const Pixel> first, std::span<const Pixel> second) {
    double sum = 0;
    for (const auto [a, b] : std::views::zip(first, second))
        for (int shift = 0; shift < 32; shift += 8)
            sum += std::abs(static_cast<int>(a >> shift & 255) - static_cast<int>(b >> shift & 255));
    return sum;
}

// How far some values lie from their mean, squared and summed.
double scatter(std::span<const double> values) {
    double sum = 0, squares = 0;
    for (const double value : values) {
        sum += value;
        squares += value * value;
    }
    return values.empty() ? 0 : squares - sum * sum / static_cast<double>(values.size());
}

// Where a tile has the terrain, it looks like the tile that is all terrain. This is how much of the tiles' likeness
// to that one the layout accounts for, from 0 to 1. The tile with no terrain is left out: a blank one would outweigh
// all the others.
double explained_share(const Tileset& sheet, const Layout& layout, Point origin) {
    double total = 0, unexplained = 0;
    for (int slot = 0; slot < 8; ++slot) {
        if (!uses_slot(layout.type, slot)) continue;
        const auto patch = [&](std::size_t index) {
            return patch_at(sheet, tile_at(sheet, Rect::at(origin, layout.size), index), slot);
        };
        const std::vector<Pixel> plain = patch(fullest_tile(layout));
        std::vector<double> with, without;
        for (std::size_t index = 0; index < layout.masks.size(); ++index)
            if (const int mask = layout.masks[index]; mask > 0)
                (has_slot(mask, slot) ? with : without).push_back(difference(patch(index), plain));
        unexplained += scatter(with) + scatter(without);
        with.append_range(without);
        total += scatter(with);
    }
    return total < 1 ? 0 : 1 - unexplained / total;
}

bool is_mostly_opaque(std::span<const Pixel> patch) {
    return 4 * std::ranges::count_if(patch, [](Pixel pixel) { return pixel >> 24 >= 128; }) > 3 * std::ssize(patch);
}

} // namespace

std::span<const Layout> standard_layouts() {
    constexpr int gap = Layout::unused;
    // clang-format off
    static const std::vector<Layout> layouts{
        {"16 corner tiles, 4 x 4 (Godot, dual grid)", WangType::corner, {4, 4},
         { 32,  10, 168,  40,
          136,  42, 170, 162,
            2, 130, 138, 160,
            0,   8,  34, 128}, false},
        {"16 corner tiles, 4 x 4, in binary order", WangType::corner, {4, 4},
         {  0,   2,   8,  10,
           32,  34,  40,  42,
          128, 130, 136, 138,
          160, 162, 168, 170}, false},
        {"16 corner tiles, 8 x 2 (Gulch's samples)", WangType::corner, {8, 2},
         {  8,  40,  32, 162, 138, 136,  34,   0,
           10, 170, 160,  42, 168,   2, 130, 128}, false},
        {"13 corner tiles, 5 x 3: a block, then inner corners", WangType::corner, {5, 3},
         {  8,  40,  32, 162, 138,
           10, 170, 160, 168,  42,
            2, 130, 128, gap, gap}, false},
        {"16 edge tiles, 4 x 4, column first (Godot)", WangType::edge, {4, 4},
         { 16,  20,  84,  80,
           17,  21,  85,  81,
            1,   5,  69,  65,
            0,   4,  68,  64}, true},
        {"16 edge tiles, 4 x 4, block first", WangType::edge, {4, 4},
         { 20,  84,  80,  16,
           21,  85,  81,  17,
            5,  69,  65,   1,
            4,  68,  64,   0}, true},
        {"16 edge tiles, 4 x 4, in binary order", WangType::edge, {4, 4},
         {  0,   1,   4,   5,
           16,  17,  20,  21,
           64,  65,  68,  69,
           80,  81,  84,  85}, true},
        {"47 blob tiles, 12 x 4 (Godot)", WangType::mixed, {12, 4},
         { 16,  20,  84,  80, 213,  92, 116,  87,  28, 125, 124, 112,
           17,  21,  85,  81,  29, 127, 253, 113,  31, 119, gap, 245,
            1,   5,  69,  65,  23, 223, 247, 209,  95, 255, 221, 241,
            0,   4,  68,  64, 117,  71, 197,  93,   7, 199, 215, 193}, true},
        {"47 blob tiles, 8 x 6 (GameMaker)", WangType::mixed, {8, 6},
         {255, 127, 253, 125, 247, 119, 245, 117,
          223,  95, 221,  93, 215,  87, 213,  85,
           31,  29,  23,  21, 124, 116,  92,  84,
          241, 209, 113,  81, 199,  71, 197,  69,
           17,  68,  28,  20, 112,  80, 193,  65,
            7,   5,  16,   4,   1,  64,   0, gap}, true},
        {"47 blob tiles, 7 x 7 (Wang blob)", WangType::mixed, {7, 7},
         {  0,   4,  92, 124, 116,  80,   0,
           16,  20,  87, 223, 241,  21,  64,
           29, 117,  85,  71, 221, 125, 112,
           31, 253, 113,  28, 127, 247, 209,
           23, 199, 213,  95, 255, 245,  81,
            5,  84,  93, 119, 215, 193,  17,
            0,   1,   7, 197,  69,  68,  65}, false},
    };
    // clang-format on
    return layouts;
}

Result<WangSet> set_from_layout(const Tileset& sheet, const Layout& layout, Point origin, std::string name) {
    if (!fits(sheet, layout, origin))
        return fail(formatted("this layout needs {} x {} tiles of a sheet, from the first tile to the right and down",
                              layout.size.width, layout.size.height));
    const auto tile_of = [&](std::size_t index) { return tile_at(sheet, Rect::at(origin, layout.size), index); };
    const std::size_t bare = std::ranges::find(layout.masks, 0) - layout.masks.begin();
    const bool bare_has_art = bare < layout.masks.size() && !is_blank(sheet, tile_of(bare));
    const ColourId outside = bare_has_art && !layout.has_lone_tile ? 2 : 0;

    WangSet set = new_set(std::move(name), layout.type);
    if (outside != 0) add_colour(set, "Around it");
    for (std::size_t index = 0; index < layout.masks.size(); ++index)
        for (int slot = 0; slot < 8; ++slot)
            if (layout.masks[index] != Layout::unused && uses_slot(layout.type, slot))
                mark(set, tile_of(index), slot, has_slot(layout.masks[index], slot) ? 1 : outside);
    set.tile = set.colours.front().tile = tile_of(fullest_tile(layout));
    if (bare_has_art) set.colours.back().tile = tile_of(bare);
    return set;
}

const Layout* detect_layout(const Tileset& sheet, Point origin) {
    const Layout* best = nullptr;
    double best_score = 0;
    for (const Layout& layout : standard_layouts()) {
        if (!fits(sheet, layout, origin)) continue;
        const double share = explained_share(sheet, layout, origin);
        // The 12 x 4 blob begins with 16 edge tiles, so a layout with more tiles wins a near tie.
        const double score = share + 0.005 * static_cast<double>(layout.masks.size());
        if (share < 0.5 || score <= best_score) continue;
        best = &layout;
        best_score = score;
    }
    return best;
}

Layout layout_from_opacity(const Tileset& sheet, Rect block) {
    Layout layout{opacity_layout_name, WangType::corner, block.size()};
    for (std::int64_t index = 0; index < area(block.size()); ++index) {
        int mask = 0;
        for (int slot = 1; slot < 8; slot += 2)
            if (is_mostly_opaque(patch_at(sheet, tile_at(sheet, block, index), slot))) mask |= 1 << slot;
        layout.masks.push_back(mask == 0 ? Layout::unused : mask);
    }
    return layout;
}

} // namespace gulch::terrain
