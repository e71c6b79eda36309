#include "core/edit/tileset_reload.hpp"

#include "core/base/text.hpp"
#include "core/edit/rebase.hpp"
#include "core/edit/tilesets.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace gulch {
namespace {

// A sheet's columns and rows.
Size grid_of(const Tileset& sheet) {
    return {sheet.columns(), sheet.rows()};
}

// The columns and rows that the sheet's tiles were numbered in; empty if its file does not say.
Size declared_grid_of(const Tileset& sheet) {
    const Tileset declared{.tile_size = sheet.tile_size,
                           .spacing = sheet.spacing,
                           .margin = sheet.margin,
                           .declared_tile_count = sheet.declared_tile_count,
                           .declared_columns = sheet.declared_columns,
                           .image = {.declared_size = sheet.image.declared_size}};
    // If either figure fits the image as it is now, the other is merely stale.
    if (sheet.declared_columns == sheet.columns()) return grid_of(sheet);
    return grid_of(declared);
}

// Each tile keeps its place in the image. Tiles cut off on the right are put past the end, where they keep their
// cells and kinds until the designer replaces them.
TileMove by_position(Size before, Size after) {
    return [=](TileId id) {
        const std::int64_t column = id % before.width, row = id / before.width;
        const std::int64_t end = std::int64_t{after.width} * std::max(before.height, after.height);
        std::int64_t moved = row * after.width + column;
        if (after.width < before.width && row >= before.height)
            moved = end + id;
        else if (column >= after.width)
            moved = end + row * (before.width - after.width) + column - after.width;
        return static_cast<TileId>(std::min<std::int64_t>(moved, Gid::number_mask));
    };
}

template <class Value>
void move_keys(std::map<TileId, Value>& table, const TileMove& move) {
    for (auto& [id, value] : std::exchange(table, {}))
        table.emplace(*move(id), std::move(value));
}

void move_tiles(Tileset& sheet, const TileMove& move) {
    const auto follow = [&](TileId& id) { id = id < 0 ? id : *move(id); };
    move_keys(sheet.tiles, move);
    for (auto& [id, tile] : sheet.tiles)
        if (!tile->animation.empty())
            for (AnimationFrame& frame : tile.edit().animation)
                follow(frame.tile);
    for (WangSet& set : sheet.wang_sets) {
        move_keys(set.tiles, move);
        follow(set.tile);
        for (WangColour& colour : set.colours)
            follow(colour.tile);
    }
}

bool renumbers(Size before, Size after) {
    return before.width > 0 && after.width > 0 && before.width != after.width;
}

Warnings describe_resize(const Tileset& sheet, Size before) {
    const Size after = grid_of(sheet);
    const bool shrank = after.width < before.width || after.height < before.height;
    if (!shrank && !renumbers(before, after)) return {};
    return {{formatted("tileset \"{}\" went from {} x {} to {} x {} tiles; {}", sheet.name, before.width, before.height,
                       after.width, after.height,
                       shrank ? "cells whose tiles were cut off show as missing"
                              : "its tiles were renumbered, so the map looks the same"),
             sheet.image.file.path}};
}

// `sheet` has its new image, and is still numbered in the grid `before`.
Result<Warnings> adopt_sheet(Map& map, std::size_t index, Tileset sheet, Size before) {
    const Size after = grid_of(sheet);
    if (after.empty())
        return fail(formatted("the image is too small for one tile of \"{}\"", sheet.name), sheet.image.file.path);
    const TileMove move = renumbers(before, after) ? by_position(before, after) : TileMove{};
    if (move) move_tiles(sheet, move);
    sheet.image.declared_size = sheet.image.size();
    sheet.declared_columns = after.width;
    sheet.declared_tile_count = sheet.tile_count();
    Warnings warnings = describe_resize(sheet, before);
    GULCH_TRY(replace_tileset(map, index, std::move(sheet), move));
    return warnings;
}

bool was_resized(const Map& map, const MapTileset& entry) {
    const Tileset& sheet = *entry.tileset;
    if (!sheet.image.picture || grid_of(sheet).empty()) return false;
    const Size declared = declared_grid_of(sheet);
    const auto overlapped = [&](const MapTileset& other) {
        return other.first_gid > entry.first_gid && other.first_gid < entry.gid_of(sheet.tile_count()).bits;
    };
    return renumbers(declared, grid_of(sheet)) || std::ranges::any_of(map.tilesets, overlapped);
}

void refresh(Shared<Tileset>& tileset, FreshImage& fresh) {
    const Shared<Tileset> before = tileset;
    if (fresh.outdates(before->image)) fresh.give_to(tileset.edit().image);
    for (const auto& [id, tile] : before->tiles)
        if (fresh.outdates(tile->image)) fresh.give_to(tileset.edit().edit_tile(id).image);
}

Result<Warnings> refresh_tileset(Map& map, std::size_t index, FreshImage& fresh) {
    MapTileset& entry = map.tilesets[index];
    const Size before = grid_of(*entry.tileset);
    // New pixels are no edit of a tileset's file, so they alone must not cause it to be written.
    const bool unedited = entry.on_disk == entry.tileset;
    refresh(entry.tileset, fresh);
    if (unedited) entry.on_disk = entry.tileset;
    if (before.empty() || grid_of(*entry.tileset) == before) return {};
    return adopt_sheet(map, index, *entry.tileset, before);
}

bool same_cut(const Tileset& a, const Tileset& b) {
    return !a.is_collection() && a.image.file.path == b.image.file.path && a.tile_size == b.tile_size &&
           a.margin == b.margin && a.spacing == b.spacing;
}

} // namespace

Result<FreshImage> FreshImage::open(const Path& file) {
    GULCH_LET(picture, Picture::open(file));
    // A file that is still being written has a header but not yet its pixels.
    if (!picture->image()) return fail(picture->image().error().cause, file);
    FreshImage fresh;
    fresh.file_ = absolute_path(file);
    fresh.picture_ = picture;
    return fresh;
}

bool FreshImage::outdates(const ImageRef& image) const {
    return image.file.path == file_ && (!image.picture || image.picture->bytes() != picture_->bytes());
}

void FreshImage::give_to(ImageRef& image) {
    image.picture = picture_;
    if (!image.transparent) return;
    std::shared_ptr<const Picture>& keyed = keyed_[to_pixel(*image.transparent)];
    if (!keyed) keyed = std::make_shared<const Picture>(picture_->bytes(), picture_->size(), image.transparent);
    image.picture = keyed;
}

Result<Warnings> reload_image(Map& map, const Path& file) {
    GULCH_LET(fresh, FreshImage::open(file));
    return reload_image(map, fresh);
}

Result<Warnings> reload_image(Map& map, FreshImage& fresh) {
    Map changed = map;
    Warnings warnings;
    for (std::size_t index = 0; index < changed.tilesets.size(); ++index) {
        GULCH_LET(more, refresh_tileset(changed, index, fresh));
        warnings.append_range(more);
    }
    for (Layer* layer : all_layers(changed))
        if (layer->image() && fresh.outdates(layer->image()->image)) fresh.give_to(layer->image()->image);
    map = std::move(changed);
    return warnings;
}

bool has_resized_sheets(const Map& map) {
    return std::ranges::any_of(map.tilesets, [&](const MapTileset& entry) { return was_resized(map, entry); });
}

Result<Warnings> follow_resized_sheets(Map& map) {
    Map changed = map;
    Warnings warnings;
    for (std::size_t index = 0; index < changed.tilesets.size(); ++index) {
        if (!was_resized(changed, changed.tilesets[index])) continue;
        const Tileset sheet = *changed.tilesets[index].tileset;
        GULCH_LET(more, adopt_sheet(changed, index, sheet, declared_grid_of(sheet)));
        warnings.append_range(more);
    }
    map = std::move(changed);
    return warnings;
}

Result<Warnings> reload_tileset(Map& map, std::size_t index, const Path& file, Shared<Tileset> fresh) {
    // The file may itself lag behind its image.
    Map alone{.tilesets = {MapTileset{.tileset = fresh}}};
    GULCH_TRY(follow_resized_sheets(alone));
    const Shared<Tileset>& adopted = alone.tilesets.front().tileset;

    MapTileset& entry = map.tilesets[index];
    const Size before = same_cut(*entry.tileset, *fresh) ? grid_of(*entry.tileset) : declared_grid_of(*fresh);
    const bool moves = !fresh->is_collection() && renumbers(before, grid_of(*adopted));
    GULCH_TRY(replace_tileset(map, index, adopted, moves ? by_position(before, grid_of(*adopted)) : TileMove{}));
    if (entry.file.path != absolute_path(file)) entry.file = FileRef::to(file);
    entry.on_disk = std::move(fresh);
    entry.missing = false;
    return moves ? describe_resize(*adopted, before) : Warnings{};
}

bool is_numbered_otherwise(const Tileset& a, const Tileset& b) {
    return same_cut(a, b) && renumbers(declared_grid_of(a), declared_grid_of(b));
}

Result<> follow_tileset(Map& map, std::size_t index, const Shared<Tileset>& before, const Shared<Tileset>& after) {
    const auto move_from = [&](const Tileset& sheet) {
        return is_numbered_otherwise(sheet, *after) ? by_position(declared_grid_of(sheet), declared_grid_of(*after))
                                                    : TileMove{};
    };
    const auto renumbered = [&](Shared<Tileset> sheet) {
        if (const TileMove move = move_from(*sheet)) move_tiles(sheet.edit(), move);
        return sheet;
    };
    const Shared<Tileset> own = map.tilesets[index].tileset;
    return replace_tileset(
        map, index, own.same_as(before) ? after : rebased(renumbered(own), renumbered(before), after), move_from(*own));
}

} // namespace gulch
