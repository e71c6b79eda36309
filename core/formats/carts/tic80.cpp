#include "core/base/text.hpp"
#include "core/formats/carts/cart.hpp"
#include "core/formats/carts/flat_cells.hpp"
#include "core/formats/carts/merge.hpp"
#include "core/formats/carts/pixels.hpp"
#include "core/formats/carts/tic_chunks.hpp"
#include "core/formats/carts/writers.hpp"
#include "core/game/kinds.hpp"
#include "core/render/blit.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <ranges>
#include <utility>

namespace gulch::embedded {
std::string_view tic80_viewer_lua();
}

namespace gulch::carts {
namespace {

constexpr Size tic_map{240, 136};
constexpr std::size_t palette_size = 16;

Point place_of(int index) {
    return {index % tic_map.width, index / tic_map.width};
}

// Tiles are numbered through all tilesets, from 0.
std::uint32_t first_gid(const Map& map) {
    return map.tilesets.empty() ? 1 : std::ranges::min(map.tilesets | std::views::transform(&MapTileset::first_gid));
}

Result<Bytes> cells_of(const Map& map, engines::Losses& losses) {
    const std::uint32_t first = first_gid(map);
    const auto objection = [&](Gid gid) {
        const std::uint32_t number = gid.number() - first;
        return number < sprite_count ? "" : formatted("this is tile {}, and TIC-80's map has tiles 0 to 255", number);
    };
    const Rect bounds = cell_bounds(map);
    GULCH_LET(cells, flat_cells(map, Rect::at(bounds.origin(), tic_map), objection, losses));
    report_objects(map, [](const Object&) { return false; }, losses);
    if (bounds.origin() != Point{})
        losses.add({formatted("cell [{}, {}] of the map is the cart's [0, 0]", bounds.x, bounds.y)});
    Bytes bytes;
    bool has_gaps = false, has_tile_zero = false;
    for (const Gid gid : cells) {
        has_gaps |= gid.empty() && Rect::at({}, bounds.size()).contains(place_of(static_cast<int>(bytes.size())));
        has_tile_zero |= gid.number() == first;
        bytes.push_back(static_cast<std::uint8_t>(gid.empty() ? 0 : gid.number() - first));
    }
    if (has_gaps && has_tile_zero)
        losses.add({"TIC-80 has no empty cell, so the empty ones became tile 0, which the map uses too"});
    return bytes;
}

// The most used colours. Black comes first and stands for transparent, unless there are exactly 16.
std::vector<Colour> palette_of(const Image& image) {
    std::map<Pixel, int> uses;
    for (const Pixel pixel : image.pixels())
        if (const Colour colour = to_colour(pixel); colour.alpha >= 128)
            ++uses[to_pixel({colour.red, colour.green, colour.blue})];
    if (uses.size() != palette_size) uses[to_pixel({})] = max_coordinate;
    std::vector<std::pair<Pixel, int>> ranked(uses.begin(), uses.end());
    std::ranges::stable_sort(ranked, std::greater(), &std::pair<Pixel, int>::second);
    std::vector<Colour> palette;
    for (const Pixel pixel : ranked | std::views::keys | std::views::take(palette_size))
        palette.push_back(to_colour(pixel));
    return palette;
}

Image sheet_of(const Map& map, engines::Losses& losses) {
    Image sheet({sheet_side, sheet_side});
    for (int number = 0; number < sprite_count; ++number) {
        const auto [owner, id] = resolve(map, {first_gid(map) + number});
        const ConstImageView pixels = owner ? tile_pixels(*owner->tileset, id) : ConstImageView();
        if (pixels.size.empty()) continue;
        const Size side{sprite_side, sprite_side};
        if (pixels.size != side)
            losses.add({formatted("the tiles of {:?} were scaled to 8 x 8 pixels", owner->tileset->name)});
        copy(sheet.view(), corner_of_sprite(number), resized(pixels, side).view());
    }
    return sheet;
}

// Everything but the map.
Result<std::string> new_tic(const Map& map, engines::Losses& losses) {
    const Image sheet = sheet_of(map, losses);
    const std::vector<Colour> palette = palette_of(sheet);
    Bytes tiles, flags, colours;
    for (int number = 0; number < sprite_count; ++number) {
        const auto [pixels, exact] = quantise(sheet.view(), corner_of_sprite(number), palette);
        if (!exact) losses.add({"TIC-80 has 16 colours, so the rarer ones became the nearest of the others"});
        for (std::size_t index = 0; index < pixels.size(); index += 2)
            tiles.push_back(static_cast<std::uint8_t>(pixels[index] | pixels[index + 1] << 4));
        const auto kind = kind_of_tile(map, {first_gid(map) + number}).value_or(std::nullopt);
        flags.push_back(KindSet::of(kind.value_or(Kind::none)).bits);
    }
    for (const Colour colour : palette)
        colours.insert(colours.end(), {colour.red, colour.green, colour.blue});
    const std::string_view code = embedded::tic80_viewer_lua();

    Result<std::string> cart;
    for (const auto& [type, content] : {std::pair{Chunk::defaults, Bytes()},
                                        {Chunk::palette, colours},
                                        {Chunk::tiles, tiles},
                                        {Chunk::flags, flags},
                                        {Chunk::code, Bytes(code.begin(), code.end())}})
        cart = cart.and_then([&](const std::string& so_far) { return with_chunk(so_far, type, content); });
    return cart;
}

} // namespace

Result<Output> write_tic_map(const Map& map, const Path& file, const WriteOptions&) {
    engines::Losses losses;
    GULCH_LET(cells, cells_of(map, losses));
    return Output{.files = {{file, std::string(cells.begin(), cells.end())}}, .warnings = losses.warnings()};
}

Result<Output> write_tic(const Map& map, const Path& file, const WriteOptions& options) {
    engines::Losses losses;
    GULCH_LET(ours, cells_of(map, losses));
    const std::uintmax_t size = stamp_of(file).value_or(FileStamp{}).size;
    if (size > max_cart_bytes) return fail("this is not a TIC-80 cart: it is too large", file);
    GULCH_LET(cart, size == 0 ? new_tic(map, losses) : read_file(file));
    GULCH_LET(theirs, read_chunk(cart, Chunk::map, ours.size()));

    // The first export replaces the cart's map as far as the level reaches.
    const Rect level = Rect::at({}, cell_bounds(map).size());
    Bytes first = theirs;
    for (int index = 0; index < std::ssize(first); ++index)
        if (!level.contains(place_of(index))) first[index] = 0;
    const Journal journal(file, {}, Bytes(ours.size()));
    const Bytes last = size == 0 ? first : journal.last(theirs).value_or(first);
    const Merge merged = merge(last, ours, theirs, std::identity());
    GULCH_LET(bytes, merged.bytes == theirs ? cart : with_chunk(cart, Chunk::map, merged.bytes));

    Output output{.files = {{file, std::move(bytes)}}, .warnings = losses.warnings()};
    std::vector<Point> clashes, kept;
    std::ranges::transform(merged.clashes, std::back_inserter(clashes), place_of);
    for (const int index : merged.kept)
        if (level.contains(place_of(index))) kept.push_back(place_of(index));
    if (!clashes.empty()) output.conflicts.push_back("both the map and the cart changed " + list_of(clashes));
    if (!kept.empty()) output.notes.push_back(formatted("Kept the cart's own changes to {}.", list_of(kept)));
    if (clashes.empty() || options.overwrite) journal.record(last, ours, theirs, output.warnings);
    return output;
}

} // namespace gulch::carts
