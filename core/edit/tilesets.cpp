#include "core/edit/tilesets.hpp"

#include "core/base/text.hpp"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

namespace gulch {
namespace {

// The gids from a tileset's first up to the next tileset's.
struct GidRange {
    std::uint32_t first = 1;
    std::uint32_t end = Gid::number_mask + 1;

    bool holds(Gid gid) const { return gid.number() >= first && gid.number() < end; }
};

GidRange range_of(const Map& map, std::size_t index) {
    GidRange range{.first = map.tilesets[index].first_gid};
    for (const MapTileset& other : map.tilesets)
        if (other.first_gid > range.first) range.end = std::min(range.end, other.first_gid);
    return range;
}

// Empty cells too.
template <class Visit>
void for_each_gid(const Map& map, Visit&& visit) {
    for (const PlacedLayer& placed : placed_layers(map)) {
        if (const TileLayer* tiles = placed.layer->tiles())
            tiles->cells.for_each_chunk([&](Rect, const CellGrid::Chunk& cells) {
                for (const Gid gid : cells)
                    visit(gid);
            });
        if (const ObjectGroup* group = placed.layer->objects())
            for (const Shared<Object>& object : *group->objects)
                visit(object->gid);
    }
}

// A tile object whose gid becomes empty is removed.
void renumber(ObjectGroup& group, const std::function<Gid(Gid)>& change) {
    std::vector<Shared<Object>> kept;
    for (Shared<Object> object : *group.objects) {
        const Gid gid = object->gid.empty() ? object->gid : change(object->gid);
        if (gid.empty() && !object->gid.empty()) continue;
        if (gid != object->gid) object.edit().gid = gid;
        kept.push_back(std::move(object));
    }
    if (kept != *group.objects) group.objects = std::move(kept);
}

// `table` has the answers of `change` for the lowest numbers.
void renumber(CellGrid& grid, std::span<const Gid> table, const std::function<Gid(Gid)>& change) {
    const CellGrid before = grid;
    before.for_each_chunk([&](Rect area, CellGrid::Chunk cells) {
        for (Gid& gid : cells) {
            const Gid plain = gid.number() < table.size() ? table[gid.number()] : change(Gid{gid.number()});
            gid.bits = plain.bits | (plain.empty() ? 0 : gid.flags());
        }
        grid.write(area, cells);
    });
}

void renumber(Map& map, const std::function<Gid(Gid)>& change) {
    std::vector<Gid> table(std::min(next_first_gid(map), std::uint32_t{max_sheet_tiles}));
    for (std::uint32_t number = 1; number < table.size(); ++number)
        table[number] = change(Gid{number});
    for (Layer* layer : all_layers(map)) {
        if (TileLayer* tiles = layer->tiles()) renumber(tiles->cells, table, change);
        if (ObjectGroup* group = layer->objects()) renumber(*group, change);
    }
}

// Cells may name tiles past the end of the last tileset, and must not come to mean another's.
std::uint32_t first_free_gid(const Map& map) {
    std::uint32_t highest = 0;
    for_each_gid(map, [&](Gid gid) { highest = std::max(highest, gid.number()); });
    return std::max(next_first_gid(map), highest + 1);
}

Result<> check_room(std::int64_t gid_end, const Tileset& tileset) {
    if (gid_end <= std::int64_t{Gid::number_mask} + 1) return {};
    return fail(formatted("there is no room for tileset \"{}\": a map can number {} tiles", tileset.name,
                          with_commas(Gid::number_mask)));
}

// Tiled keeps a collection's tile size at that of its largest image.
void measure_collection(Tileset& tileset) {
    Size largest;
    for (const auto& entry : tileset.tiles) {
        const Size size = tileset.source_of(entry.first).area.size();
        largest = {std::max(largest.width, size.width), std::max(largest.height, size.height)};
    }
    if (!largest.empty()) tileset.tile_size = largest;
    tileset.declared_tile_count = tileset.tile_count();
}

void forget_tiles(Tileset& tileset, const std::set<TileId>& gone) {
    std::erase_if(tileset.tiles, [&](const auto& entry) { return gone.contains(entry.first); });
    const auto shows_gone = [&](const AnimationFrame& frame) { return gone.contains(frame.tile); };
    for (auto& [id, tile] : tileset.tiles)
        if (std::ranges::any_of(tile->animation, shows_gone)) std::erase_if(tile.edit().animation, shows_gone);
    for (WangSet& set : tileset.wang_sets) {
        std::erase_if(set.tiles, [&](const auto& entry) { return gone.contains(entry.first); });
        if (gone.contains(set.tile)) set.tile = -1;
        for (WangColour& colour : set.colours)
            if (gone.contains(colour.tile)) colour.tile = -1;
    }
}

// Each load of an image makes a Picture of its own, so equal tilesets from two maps differ in those pointers.
void share_picture(ImageRef& image, const ImageRef& other) {
    if (image.picture && other.picture && image.picture->bytes() == other.picture->bytes())
        image.picture = other.picture;
    if (image.file.path == other.file.path && !image.file.path.empty()) image.file = other.file;
}

// Keys are made anew at each load, too.
void share_keys(Layer& shapes, const Layer& other) {
    shapes.key = other.key;
    if (!shapes.objects() || !other.objects()) return;
    std::vector<Shared<Object>>& objects = shapes.objects()->objects.edit();
    const std::vector<Shared<Object>>& twins = *other.objects()->objects;
    for (std::size_t index = 0; index < std::min(objects.size(), twins.size()); ++index)
        objects[index].edit().key = twins[index]->key;
}

bool same_content(const Shared<Tileset>& a, const Shared<Tileset>& b) {
    if (a.same_as(b)) return true;
    if (a->name != b->name || a->tiles.size() != b->tiles.size()) return false;
    Tileset copy = *a;
    share_picture(copy.image, b->image);
    for (auto& [id, tile] : copy.tiles) {
        const Tile* twin = b->find_tile(id);
        if (!twin) return false;
        if (!tile->image.empty()) share_picture(tile.edit().image, twin->image);
        if (tile->collision && twin->collision) share_keys(*tile.edit().collision, *twin->collision);
    }
    return copy == *b;
}

} // namespace

Result<Tileset> sheet_tileset(std::string name, ImageRef image, SheetGrid grid) {
    const Path file = image.file.path;
    const Size size = image.size();
    if (grid.tile_size.empty()) return fail("a tile must be at least 1 pixel wide and tall", file);
    if (grid.margin < 0 || grid.spacing < 0) return fail("margin and spacing cannot be negative", file);
    Tileset tileset{.name = std::move(name),
                    .tile_size = grid.tile_size,
                    .spacing = grid.spacing,
                    .margin = grid.margin,
                    .image = std::move(image)};
    tileset.image.declared_size = size;
    tileset.declared_columns = tileset.columns();
    tileset.declared_tile_count = tileset.tile_count();
    if (tileset.tile_count() == 0)
        return fail(formatted("no tile of {} x {} pixels fits in an image of {} x {}", grid.tile_size.width,
                              grid.tile_size.height, size.width, size.height),
                    file);
    if (tileset.tile_count() > max_sheet_tiles)
        return fail(formatted("that makes more than {} tiles; choose larger ones", with_commas(max_sheet_tiles)), file);
    return tileset;
}

std::optional<std::size_t> find_tileset(const Map& map, const MapTileset& wanted) {
    const auto same_file = [&](const MapTileset& entry) {
        return !wanted.file.empty() &&
               (wanted.file.path.empty() ? entry.file == wanted.file : entry.file.path == wanted.file.path);
    };
    const auto equal = [&](const MapTileset& entry) {
        return !entry.missing && !wanted.missing && (entry.file.empty() || wanted.file.empty()) &&
               same_content(entry.tileset, wanted.tileset);
    };
    auto found = std::ranges::find_if(map.tilesets, same_file);
    if (found == map.tilesets.end()) found = std::ranges::find_if(map.tilesets, equal);
    if (found == map.tilesets.end()) return std::nullopt;
    return found - map.tilesets.begin();
}

Result<std::uint32_t> add_tileset(Map& map, MapTileset tileset) {
    if (const auto index = find_tileset(map, tileset)) return map.tilesets[*index].first_gid;
    tileset.first_gid = first_free_gid(map);
    GULCH_TRY(check_room(std::int64_t{tileset.first_gid} + std::max(1, tileset.tileset->id_limit()), *tileset.tileset));
    map.tilesets.push_back(std::move(tileset));
    return map.tilesets.back().first_gid;
}

Result<std::uint32_t> add_tileset(Map& map, Tileset embedded) {
    return add_tileset(map, MapTileset{.tileset = std::move(embedded)});
}

void remove_tileset(Map& map, std::size_t index) {
    const GidRange range = range_of(map, index);
    // The other tilesets keep their numbers, so no other line of the file changes.
    renumber(map, [&](Gid gid) { return range.holds(gid) ? Gid{} : gid; });
    map.tilesets.erase(map.tilesets.begin() + static_cast<std::ptrdiff_t>(index));
}

std::uint64_t count_uses(const Map& map, std::size_t index) {
    const GidRange range = range_of(map, index);
    std::uint64_t uses = 0;
    for_each_gid(map, [&](Gid gid) { uses += range.holds(gid) ? 1 : 0; });
    return uses;
}

void embed_tileset(Map& map, std::size_t index) {
    MapTileset& entry = map.tilesets[index];
    if (!entry.missing) entry = {.first_gid = entry.first_gid, .tileset = entry.tileset};
}

void make_tileset_external(Map& map, std::size_t index, const Path& file) {
    MapTileset& entry = map.tilesets[index];
    if (!entry.missing) entry = {.first_gid = entry.first_gid, .file = FileRef::to(file), .tileset = entry.tileset};
}

Result<> add_images(Map& map, std::size_t index, std::span<const ImageRef> images) {
    Tileset tileset = *map.tilesets[index].tileset;
    if (!tileset.is_collection() || map.tilesets[index].missing)
        return fail(formatted("tileset \"{}\" is not a collection of images", tileset.name));
    for (const ImageRef& image : images)
        tileset.edit_tile(tileset.id_limit()).image = image;
    measure_collection(tileset);
    return replace_tileset(map, index, std::move(tileset));
}

void remove_tiles(Map& map, std::size_t index, std::span<const TileId> ids) {
    if (!map.tilesets[index].tileset->is_collection()) return;
    const std::set<TileId> gone(ids.begin(), ids.end());
    Tileset& tileset = map.tilesets[index].tileset.edit();
    forget_tiles(tileset, gone);
    measure_collection(tileset);
    const GidRange range = range_of(map, index);
    renumber(map, [&](Gid gid) {
        return range.holds(gid) && gone.contains(static_cast<TileId>(gid.number() - range.first)) ? Gid{} : gid;
    });
}

Result<> replace_tileset(Map& map, std::size_t index, Shared<Tileset> tileset, const TileMove& move) {
    const GidRange range = range_of(map, index);
    const auto moved = [&](Gid gid) {
        const auto id = static_cast<TileId>(gid.number() - range.first);
        return move ? move(id) : id;
    };
    std::int64_t needed = tileset->id_limit();
    const auto make_room = [&](Gid gid) { needed = std::max(needed, std::int64_t{moved(gid).value_or(0)} + 1); };
    if (move) {
        // Cells may lie past the old tileset's end too.
        const GidRange strays{range.first + std::clamp(map.tilesets[index].tileset->tile_count(), 0, max_sheet_tiles),
                              range.end};
        for (std::uint32_t number = range.first; number < strays.first; ++number)
            make_room(Gid{number});
        for_each_gid(map, [&](Gid gid) {
            if (strays.holds(gid)) make_room(gid);
        });
    }
    const auto shift = static_cast<std::uint32_t>(std::max<std::int64_t>(0, range.first + needed - range.end));
    if (shift > 0) GULCH_TRY(check_room(std::int64_t{std::max(first_free_gid(map), range.end)} + shift, *tileset));

    if (move || shift > 0)
        renumber(map, [&](Gid gid) {
            if (!range.holds(gid)) return gid.number() < range.first ? gid : gid.with_number(gid.number() + shift);
            const std::optional<TileId> id = moved(gid);
            return id ? gid.with_number(range.first + static_cast<std::uint32_t>(*id)) : Gid{};
        });
    for (MapTileset& other : map.tilesets)
        if (other.first_gid > range.first) other.first_gid += shift;
    map.tilesets[index].tileset = std::move(tileset);
    return {};
}

} // namespace gulch
