#include "core/edit/terrain/palette.hpp"

#include "core/render/blit.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace gulch::terrain {
namespace {

constexpr int unjoined = 300; // Further than any chain of 255 terrains.

struct TurnedTile {
    Gid gid;
    WangId colours;
};

bool has_square_tiles(GridGeometry geometry) {
    return geometry.orientation == Orientation::orthogonal || geometry.orientation == Orientation::oblique;
}

TurnedTile turned(const TurnedTile& tile, Turn turn, GridGeometry geometry) {
    const GridGeometry plane{has_square_tiles(geometry) ? Orientation::orthogonal : Orientation::isometric};
    TurnedTile result{geometry.turned(tile.gid, turn), {}};
    for (int slot = 0; slot < 8; ++slot) {
        const auto target = std::ranges::find(slot_offsets, plane.turned(slot_offsets[slot], turn));
        result.colours[target - slot_offsets.begin()] = tile.colours[slot];
    }
    return result;
}

// The tile itself first, then all that the turns make of it.
std::vector<TurnedTile> all_turns(const TurnedTile& tile, Transformations allowed, GridGeometry geometry) {
    std::vector<Turn> turns;
    if (allowed.flip_horizontal) turns.push_back(Turn::flip_horizontal);
    if (allowed.flip_vertical) turns.push_back(Turn::flip_vertical);
    if (allowed.rotate && has_square_tiles(geometry)) turns.push_back(Turn::clockwise);
    std::vector<TurnedTile> tiles{tile};
    for (std::size_t index = 0; index < tiles.size(); ++index)
        for (const Turn turn : turns)
            if (const TurnedTile next = turned(tiles[index], turn, geometry);
                !std::ranges::contains(tiles, next.gid, &TurnedTile::gid))
                tiles.push_back(next);
    return tiles;
}

// A set keeps the marks of another type, and a damaged file may name terrains that it does not have.
WangId marks_in_use(WangId colours, const WangSet& set) {
    for (int slot = 0; slot < 8; ++slot)
        if (!uses_slot(set.type, slot) || colours[slot] > set.colours.size()) colours[slot] = 0;
    return colours;
}

double probability_of(const Tileset& tileset, TileId id, const WangSet& set, const WangId& colours) {
    const Tile* tile = tileset.find_tile(id);
    double probability = tile ? tile->probability : 1;
    for (const ColourId colour : colours)
        if (colour != 0) probability *= set.colours[colour - 1].probability;
    return probability;
}

} // namespace

bool is_blank(const Tileset& tileset, TileId id) {
    const ConstImageView tile = tile_pixels(tileset, id);
    for (int y = 0; y < tile.size.height; ++y)
        if (std::ranges::any_of(std::span(tile.row(y), tile.size.width), std::identity{})) return false;
    return !tile.size.empty();
}

Palette::Palette(const MapTileset& tileset, const WangSet& set, GridGeometry geometry)
    : type_(set.type), geometry_(geometry), colour_count_(std::min<std::size_t>(set.colours.size(), 255) + 1),
      lone_tiles_(colour_count_) {
    add_tiles(tileset, set);
    find_background(tileset, set);
    measure_distances();
    if (type_ == WangType::corner || background_ != 0) return;
    for (std::size_t colour = 1; colour < colour_count_; ++colour)
        if (const TileId id = set.colours[colour - 1].tile;
            tileset.tileset->has_tile(id) && !colours_.contains(tileset.gid_of(id)))
            lone_tiles_[colour] = tileset.gid_of(id);
}

void Palette::add_tiles(const MapTileset& tileset, const WangSet& set) {
    const Transformations allowed = tileset.tileset->transformations;
    std::map<WangId, std::vector<Variant>> variants;
    for (const auto& [id, marks] : set.tiles) {
        const TurnedTile tile{tileset.gid_of(id), marks_in_use(marks, set)};
        if (tile.colours == WangId{} || !tileset.tileset->has_tile(id)) continue;
        // The designer may have turned a tile by hand, whatever the brush is allowed.
        for (const TurnedTile& turn : all_turns(tile, {true, true, true}, geometry_))
            colours_[turn.gid] = turn.colours;
        if (const double weight = probability_of(*tileset.tileset, id, set, tile.colours); weight > 0)
            for (const TurnedTile& turn : all_turns(tile, allowed, geometry_))
                variants[turn.colours].push_back({turn.gid, weight});
    }
    const auto is_turned = [](const Variant& variant) { return variant.gid.flags() != 0; };
    for (auto& [colours, choices] : variants) {
        if (allowed.prefer_untransformed && !std::ranges::all_of(choices, is_turned)) std::erase_if(choices, is_turned);
        const double weight =
            std::ranges::fold_left(choices | std::views::transform(&Variant::weight), 0.0, std::plus{});
        patterns_.push_back({colours, weight, std::move(choices)});
    }
}

void Palette::find_background(const MapTileset& tileset, const WangSet& set) {
    const auto fades = [&](const Pattern& pattern) {
        return std::ranges::count(pattern.colours, 0) > std::ranges::count(plain(1), 0);
    };
    for (const auto& [id, marks] : set.tiles) {
        const WangId colours = marks_in_use(marks, set);
        const ColourId colour = std::ranges::max(colours);
        if (colour != 0 && colours == plain(colour) && is_blank(*tileset.tileset, id)) background_ = colour;
    }
    if (!background_ && std::ranges::any_of(patterns_, fades)) background_ = 0;
    if (!background_) return;
    std::erase_if(patterns_, [&](const Pattern& pattern) { return pattern.colours == plain(*background_); });
    patterns_.push_back({plain(*background_), 1, {Variant{}}});
}

void Palette::measure_distances() {
    distances_.assign(colour_count_ * colour_count_, unjoined);
    const auto between = [&](std::size_t from, std::size_t to) -> int& {
        return distances_[from * colour_count_ + to];
    };
    for (const Pattern& pattern : patterns_)
        for (int first = 0; first < 8; ++first)
            for (int second = 0; second < 8; ++second)
                if (uses_slot(type_, first) && uses_slot(type_, second))
                    between(pattern.colours[first], pattern.colours[second]) = 1;
    for (std::size_t via = 0; via < colour_count_; ++via) {
        between(via, via) = 0;
        for (std::size_t from = 0; from < colour_count_; ++from)
            for (std::size_t to = 0; to < colour_count_; ++to)
                between(from, to) = std::min(between(from, to), between(from, via) + between(via, to));
    }
    for (const int steps : distances_)
        if (steps < unjoined) widest_transition_ = std::max(widest_transition_, steps);
}

WangId Palette::plain(ColourId colour) const {
    WangId colours{};
    for (int slot = 0; slot < 8; ++slot)
        if (uses_slot(type_, slot)) colours[slot] = colour;
    return colours;
}

std::optional<WangId> Palette::colours_of(Gid gid) const {
    if (background_ && (gid.empty() || std::ranges::contains(lone_tiles_, gid))) return plain(*background_);
    const auto found = colours_.find(gid);
    return found == colours_.end() ? std::nullopt : std::optional(found->second);
}

Gid Palette::lone_tile(ColourId colour) const {
    return has_colour(colour) ? lone_tiles_[colour] : Gid{};
}

} // namespace gulch::terrain
