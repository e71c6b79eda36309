#include "core/edit/carry.hpp"

#include "core/base/text.hpp"
#include "core/edit/tilesets.hpp"

#include <algorithm>
#include <optional>

namespace gulch {
namespace {

bool cut_alike(const Tileset& a, const Tileset& b) {
    return !a.is_collection() && !b.is_collection() && a.tile_size == b.tile_size && a.margin == b.margin &&
           a.spacing == b.spacing;
}

bool shows_all_of(const Tileset& mine, const Tileset& theirs) {
    const auto same_image = [](const ImageRef& a, const ImageRef& b) {
        return a.file.path.empty() ? a == b : a.file.path == b.file.path;
    };
    if (!theirs.is_collection()) return cut_alike(mine, theirs) && same_image(mine.image, theirs.image);
    return std::ranges::all_of(theirs.tiles, [&](const auto& entry) {
        const Tile* twin = mine.find_tile(entry.first);
        return twin && same_image(twin->image, entry.second->image) && twin->image_part == entry.second->image_part;
    });
}

// An embedded tileset has no file to know it by, and it may have been edited since its tiles were taken.
const MapTileset* find_counterpart(const Map& map, const MapTileset& wanted) {
    for (const MapTileset& mine : map.tilesets)
        if (mine == wanted) return &mine;
    if (const std::optional<std::size_t> index = find_tileset(map, wanted)) return &map.tilesets[*index];
    const MapTileset* found = nullptr;
    for (const MapTileset& mine : map.tilesets) {
        if (!mine.file.empty() && !wanted.file.empty()) continue;
        if (!shows_all_of(*mine.tileset, *wanted.tileset)) continue;
        if (mine.tileset->name == wanted.tileset->name) return &mine;
        if (mine.first_gid == wanted.first_gid) found = &mine;
    }
    return found;
}

} // namespace

void TilesetUse::note_tileset(Gid gid) {
    const MapTileset* owner = resolve(*map_, gid).owner;
    if (!owner) return;
    used_[owner - map_->tilesets.data()] = true;
    begin_ = owner->first_gid;
    end_ = Gid::number_mask + 1;
    for (const MapTileset& other : map_->tilesets)
        if (other.first_gid > begin_) end_ = std::min(end_, other.first_gid);
}

std::vector<MapTileset> TilesetUse::tilesets() const {
    std::vector<MapTileset> used;
    for (std::size_t index = 0; index < used_.size(); ++index)
        if (used_[index]) used.push_back(map_->tilesets[index]);
    return used;
}

Result<GidTranslation> GidTranslation::into(Map& map, const std::vector<MapTileset>& tilesets) {
    GidTranslation translation;
    for (const MapTileset& from : tilesets) {
        if (!find_counterpart(map, from)) {
            if (from.missing) return fail(formatted("the tileset {} is missing: locate it first", from.file.written));
            GULCH_TRY(add_tileset(map, from));
        }
        Range range{from, *find_counterpart(map, from)};
        range.same_tiles = from.missing || range.to.missing || from.tileset.same_as(range.to.tileset);
        if (cut_alike(*from.tileset, *range.to.tileset)) {
            range.from_columns = from.tileset->columns();
            range.to_columns = range.to.tileset->columns();
        }
        translation.ranges_.push_back(std::move(range));
    }
    std::ranges::sort(translation.ranges_, {}, [](const Range& range) { return range.from.first_gid; });
    return translation;
}

bool GidTranslation::changes_nothing() const {
    return std::ranges::all_of(
        ranges_, [](const Range& range) { return range.same_tiles && range.from.first_gid == range.to.first_gid; });
}

Gid GidTranslation::operator()(Gid gid) const {
    const auto after =
        std::ranges::upper_bound(ranges_, gid.number(), {}, [](const Range& range) { return range.from.first_gid; });
    if (after == ranges_.begin()) return gid;
    const Range& range = *std::prev(after);
    auto id = static_cast<TileId>(gid.number() - range.from.first_gid);
    if (!range.same_tiles) {
        if (range.from_columns > 0 && range.to_columns > 0) {
            if (id % range.from_columns >= range.to_columns || id >= max_sheet_tiles) return {};
            id = id / range.from_columns * range.to_columns + id % range.from_columns;
        }
        if (!range.to.tileset->has_tile(id)) return {};
    }
    return gid.with_number(range.to.gid_of(id).number());
}

} // namespace gulch
