#include "core/base/text.hpp"
#include "core/formats/engines/colliders.hpp"
#include "core/formats/engines/map_table.hpp"
#include "core/formats/engines/writers.hpp"
#include "core/formats/tiled/cell_codec.hpp"
#include "core/render/placement.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace gulch::engines {
namespace {

bool has_gaps(const Tileset& tileset) {
    return tileset.is_collection() && tileset.id_limit() != tileset.tile_count();
}

// STI ignores a sheet's firstgid and counts the tiles before it instead, so no gap may come before a sheet.
void number_as_sti_counts(PreparedMap& prepared) {
    std::vector<MapTileset>& tilesets = prepared.map.tilesets;
    const Map before{.tilesets = tilesets};
    std::vector<std::size_t> order(tilesets.size());
    std::ranges::iota(order, 0);
    const auto is_sheet = [&](std::size_t index) { return !tilesets[index].tileset->is_collection(); };
    std::stable_partition(order.begin(), std::find_if(order.rbegin(), order.rend(), is_sheet).base(),
                          [&](std::size_t index) { return !has_gaps(*tilesets[index].tileset); });

    // A sheet that could not be measured keeps the room that it had.
    std::uint32_t next = 1;
    for (const std::size_t index : order) {
        const Tileset& tileset = *tilesets[index].tileset;
        std::uint32_t room = tileset.is_collection() ? tileset.id_limit() : tileset.tile_count();
        if (is_sheet(index) && tileset.image.size().empty() && index + 1 < tilesets.size())
            room = before.tilesets[index + 1].first_gid - before.tilesets[index].first_gid;
        tilesets[index].first_gid = std::exchange(next, next + room);
    }
    prepared.change_gids([&](Gid gid) {
        const TileRef ref = resolve(before, gid);
        return gid.with_number(tilesets[ref.owner - before.tilesets.data()].gid_of(ref.id).bits);
    });
    std::ranges::stable_sort(tilesets, {}, &MapTileset::first_gid);
}

// What makes STI's bump and box2d plugins collide with a layer, a tile or an object.
constexpr std::string_view collidable = "collidable";
constexpr std::string_view one_way_loss =
    "STI has no one-way colliders, so this platform blocks from every side until the game filters it by gulch.kind";

bool is_collidable(const Properties& properties) {
    const Property* property = find_property(properties, collidable);
    return property && property->type == PropertyType::boolean && is_true(*property);
}

bool is_collidable(const Tile* tile) {
    const auto shape_is = [](const Shared<Object>& shape) { return is_collidable(shape->properties); };
    return tile && (is_collidable(tile->properties) ||
                    (tile->collision && std::ranges::any_of(objects_of(*tile->collision), shape_is)));
}

// All that blocks becomes collidable, or else stops being so because boxes stand for it.
void mark_collidables(PreparedMap& prepared, const DeclaredKinds& kinds, bool has_boxes) {
    const auto mark = [&](Properties& properties) {
        if (has_boxes)
            remove_property(properties, collidable);
        else if (!find_property(properties, collidable))
            set_property(properties, collidable, "true", PropertyType::boolean);
    };
    for (MapTileset& entry : prepared.map.tilesets)
        for (auto& [id, tile] : entry.tileset.edit().tiles) {
            if (!blocks(kinds.of(entry.gid_of(id)))) continue;
            mark(tile.edit().properties);
            if (has_boxes && tile->collision)
                edit_objects(*tile.edit().collision, [&](Object& shape) { mark(shape.properties); });
        }
    for (Layer* layer : all_layers(prepared.map)) {
        const std::optional<Kind> own = declared_kind(layer->properties, {}).value_or(std::nullopt);
        if (blocks(kinds.of(*layer)) || (has_boxes && blocks(own))) mark(layer->properties);
        edit_objects(*layer, [&](Object& object) {
            if (blocks(kinds.of(object))) mark(object.properties);
        });
    }
}

void report_collidables(PreparedMap& prepared, const DeclaredKinds& kinds, bool has_boxes) {
    std::map<const Layer*, bool> collides; // As a whole. Groups pass it down.
    for (const PlacedLayer& placed : placed_layers(prepared.map)) {
        const Layer& layer = *placed.layer;
        const bool whole = collides[&layer] =
            find_property(layer.properties, collidable) ? is_collidable(layer.properties) : collides[placed.parent];
        const auto report = [&](const auto& place, std::optional<Kind> kind, std::string_view flaw) {
            const auto add = [&](std::string_view cause) { prepared.losses.add(layer, place, cause); };
            if (has_boxes) return add("it is collidable, so STI gives it a collider that the check does not know of");
            if (!flaw.empty()) add(flaw);
            if (kind == Kind::platform) add(one_way_loss);
            if (placed.offset != PointF{}) add("STI places its collider without the layer's offset");
        };
        if (whole && layer.tiles() && prepared.map.infinite)
            prepared.losses.add(layer, "STI's bump plugin does not read an infinite layer's collidable");
        for (const TileUse& use : prepared.uses[layer.key]) {
            if (!whole && !is_collidable(resolve(prepared.map, use.gid).tile())) continue;
            const std::optional<Kind> own = kinds.of(use.gid), kind = kinds.of(layer, use.gid);
            if (blocks(own) && !blocks(kind))
                prepared.losses.add(
                    layer, use, formatted("STI will collide with this tile, though its layer is {}", name_of(*kind)));
            else
                report(use, kind, use.gid.flags() != 0 ? "STI misplaces or misses a flipped tile's collider" : "");
        }
        for (const Shared<Object>& object : objects_of(layer)) {
            const bool is_box = object->shape == Shape::rectangle && object->rotation == 0;
            if (whole || is_collidable(object->properties))
                report(*object, kinds.of(*object), is_box ? "" : "STI's bump plugin has only upright rectangles");
        }
    }
}

// Plain rectangles in a layer without an offset are the one thing that both plugins always place rightly.
void add_boxes(PreparedMap& prepared, const Colliders& colliders) {
    const Size tile = prepared.map.tile_size;
    const std::vector<KindBox> boxes = colliders.pixel_boxes(colliders.bounds, tile);
    add_box_layer(prepared.map, Colliders::name, boxes);
    Layer& layer = prepared.map.layers.back();
    set_property(layer.properties, collidable, "true", PropertyType::boolean);
    for (const KindBox& box : boxes) {
        const Rect cells = Placement(prepared.map).cells_touching(to_real(box.pixels));
        if (box.kind == Kind::platform)
            prepared.losses.add(layer, TileUse{{}, cells.origin(), cells.width}, one_way_loss);
    }
}

// The file holds all of these, as Tiled's does.
void report_what_sti_misreads(PreparedMap& prepared) {
    if (prepared.map.orientation == Orientation::oblique) prepared.losses.add({"STI cannot draw an oblique map"});
    report_alignments(prepared, "STI does not read the tileset's object alignment, and will place it elsewhere");
    for (const PlacedLayer& placed : placed_layers(prepared.map)) {
        const Layer& layer = *placed.layer;
        if (placed.parent && placed.parent->visible && !layer.visible)
            prepared.losses.add(layer, "STI shows a hidden layer if its group is visible");
        if (placed.offset != PointF{} && layer.tiles() && prepared.map.infinite)
            prepared.losses.add(layer, "STI draws an infinite layer without its offset");
        for (const Shared<Object>& object : objects_of(layer))
            if (placed.offset != PointF{} && !object->gid.empty())
                prepared.losses.add(layer, *object, "STI draws a tile object without its layer's offset");
        for (const TileUse& use : prepared.uses[layer.key]) {
            const TileRef ref = resolve(prepared.map, use.gid);
            const Size size = ref.owner->tileset->source_of(ref.id).area.size();
            const bool is_orthogonal = prepared.map.orientation == Orientation::orthogonal;
            if (use.gid.has(hexagonal_turns(prepared.map)))
                prepared.losses.add(layer, use, "STI cannot load a tile that is turned by 60 or 120 degrees");
            else if (use.gid.flags() != 0 && (!is_orthogonal || size != prepared.map.tile_size))
                prepared.losses.add(layer, use, "STI flips in place only a tile that fills an orthogonal cell");
            else if (!is_orthogonal && size.height != prepared.map.tile_size.height)
                prepared.losses.add(layer, use, "STI hangs this tile from the top of its cell, so it moves");
        }
    }
}

} // namespace

Result<Output> write_lua(const Map& map, const Path& file, const WriteOptions& options) {
    const Encoding encoding = options.encoding.value_or(Encoding::csv);
    if (encoding == Encoding::zstd) return fail("STI cannot read zstd; choose the encoding csv, base64, zlib or gzip");
    // STI unpacks no chunks.
    const bool is_plain = map.infinite || encoding == Encoding::csv || encoding == Encoding::xml;

    const ImageRules rules{.keep_colour_keys = true, .whole_images = true, .project = project_of(file, "main.lua")};
    GULCH_LET(prepared, PreparedMap::of(map, file, rules));
    const std::optional<GameData> game = read_game_data(map, prepared.losses);
    const DeclaredKinds kinds(map, prepared.losses);
    mark_collidables(prepared, kinds, game.has_value());
    report_collidables(prepared, kinds, game.has_value());
    if (game) add_boxes(prepared, Colliders(*game));
    number_as_sti_counts(prepared);
    report_what_sti_misreads(prepared);

    TextBuilder text;
    TableWriter out(Syntax::lua, text);
    const auto data = [&](const CellGrid& cells, Rect area) {
        if (is_plain) return out.cells(cells, area);
        out.code("\"");
        text.add_later([cells, area, encoding] { return pack_cells(cells.read(area), encoding); });
        text += "\"";
    };
    const auto encoding_fields = [&] {
        out.field("encoding", is_plain ? "lua" : "base64");
        if (!is_plain && encoding != Encoding::base64) out.field("compression", name_of(encoding));
        // The bump plugin walks the data of a collidable layer, even if it has chunks instead.
        if (map.infinite) out.key("data").code("{}");
    };
    text += "-- Exported by Gulch.\nreturn ";
    out.table([&] {
        out.field("version", "1.10");
        out.field("luaversion", "5.1");
        write_map_fields(out, prepared, {.data = data, .tile_layer_fields = encoding_fields});
        if (game) write_game_data(out.key("gulch"), *game);
    });
    text += "\n";
    return std::move(prepared).output(text.join());
}

} // namespace gulch::engines
