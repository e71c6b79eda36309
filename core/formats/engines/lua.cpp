#include "core/base/text.hpp"
#include "core/formats/engines/game_data.hpp"
#include "core/formats/engines/map_table.hpp"
#include "core/formats/engines/writers.hpp"
#include "core/formats/tiled/cell_codec.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace gulch::engines {
namespace {

bool has_gaps(const Tileset& tileset) {
    return tileset.is_collection() && tileset.id_limit() != tileset.tile_count();
}

// STI ignores a sheet's firstgid and counts the tiles before it instead, so no gap may come before a sheet.
void number_as_sti_counts(Draft& draft) {
    std::vector<MapTileset>& tilesets = draft.map.tilesets;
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
    draft.change_gids([&](Gid gid) {
        const TileRef ref = resolve(before, gid);
        return gid.with_number(tilesets[ref.owner - before.tilesets.data()].gid_of(ref.id).bits);
    });
    std::ranges::stable_sort(tilesets, {}, &MapTileset::first_gid);
}

void set_collidable(Properties& properties) {
    if (!find_property(properties, "collidable")) set_property(properties, "collidable", "true", PropertyType::boolean);
}

void mark_collidables(Draft& draft, const Map& map) {
    const DeclaredKinds kinds(map, draft.losses);
    for (MapTileset& entry : draft.map.tilesets)
        for (auto& [id, tile] : entry.tileset.edit().tiles)
            if (blocks(kinds.of(entry.gid_of(id)))) set_collidable(tile.edit().properties);
    for (Layer* layer : all_layers(draft.map)) {
        const std::optional<Kind> kind = kinds.of(*layer);
        if (blocks(kind)) set_collidable(layer->properties);
        for (const TileUse& use : draft.uses[layer->key])
            if (kind && !blocks(kind) && blocks(kinds.of(use.gid)))
                draft.losses.add(*layer, use,
                                 formatted("STI will collide with this tile, though its layer is {}", name_of(*kind)));
        if (ObjectGroup* group = layer->objects())
            for (Shared<Object>& object : group->objects.edit())
                if (blocks(kinds.of(*object))) set_collidable(object.edit().properties);
    }
}

// The file holds all of these, as Tiled's does.
void report_what_sti_misreads(Draft& draft) {
    if (draft.map.orientation == Orientation::oblique) draft.losses.add({"STI cannot draw an oblique map"});
    report_alignments(draft, "STI does not read the tileset's object alignment, and will place it elsewhere");
    for (const PlacedLayer& placed : placed_layers(draft.map)) {
        const Layer& layer = *placed.layer;
        if (placed.parent && placed.parent->visible && !layer.visible)
            draft.losses.add(layer, "STI shows a hidden layer if its group is visible");
        for (const TileUse& use : draft.uses[layer.key])
            if (use.gid.has(hexagonal_turns(draft.map)))
                draft.losses.add(layer, use, "STI cannot load a tile that is turned by 60 or 120 degrees");
    }
}

} // namespace

Result<Output> write_lua(const Map& map, const Path& file, const WriteOptions& options) {
    const Encoding encoding = options.encoding.value_or(Encoding::csv);
    if (encoding == Encoding::zstd) return fail("STI cannot read zstd; choose the encoding csv, base64, zlib or gzip");
    const bool is_plain = encoding == Encoding::csv || encoding == Encoding::xml;

    GULCH_LET(draft, Draft::of(map, file, {.keep_colour_keys = true, .project = project_of(file, "main.lua")}));
    const std::optional<GameData> game = read_game_data(map, draft.losses);
    mark_collidables(draft, map);
    number_as_sti_counts(draft);
    report_what_sti_misreads(draft);

    Rope text;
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
    };
    text += "-- Exported by Gulch.\nreturn ";
    out.table([&] {
        out.field("version", "1.10");
        out.field("luaversion", "5.1");
        write_map_fields(out, draft, {.data = data, .tile_layer_fields = encoding_fields});
        if (game) write_game_data(out.key("gulch"), *game);
    });
    text += "\n";
    return std::move(draft).output(text.join());
}

} // namespace gulch::engines
