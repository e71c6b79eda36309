#include "core/formats/carts/import.hpp"

#include "core/base/text.hpp"
#include "core/edit/new_map.hpp"
#include "core/formats/carts/link.hpp"
#include "core/formats/carts/sheet.hpp"
#include "core/level/mode.hpp"

#include <algorithm>
#include <random>
#include <utility>

namespace gulch::carts {
namespace {

Object rectangle(Map& map, Rect cells, Kind kind, std::string name) {
    const Size tile = map.tile_size;
    Object object{.id = map.next_object_id++,
                  .name = std::move(name),
                  .position = {1.0 * cells.x * tile.width, 1.0 * cells.y * tile.height},
                  .size = {1.0 * cells.width * tile.width, 1.0 * cells.height * tile.height}};
    set_property(object.properties, kind_property, std::string(name_of(kind)));
    return object;
}

// A tile takes the kind of its top left sprite, so a wall that is off the grid would pass for open ground.
Warnings off_grid_warnings(const Rom& rom, const Path& file, const Cut& cut) {
    const auto has_kind = [&](int sprite) { return cut.kinds.of(sprite, rom).value_or(Kind::none) != Kind::none; };
    std::vector<Point> tiles;
    for (int y = 0; y < cut.map_size().height; ++y) {
        for (int x = 0; x < cut.map_size().width; ++x) {
            const Block block = block_at(rom, {x, y}, cut.group);
            if (cut.floor && cut.slot(*cut.floor).contains(Point{x, y})) continue;
            if (!has_kind(block.front()) && std::ranges::any_of(block, has_kind)) tiles.push_back({x, y});
        }
    }
    if (tiles.empty()) return {};
    return {{formatted("in {}, first at [{}, {}], a sprite with a kind is not at the top left, so it does not count",
                       count_of(tiles.size(), "tile"), tiles.front().x, tiles.front().y),
             file}};
}

} // namespace

bool is_pico8_cart(const Path& file) {
    const std::string name = lowered(to_utf8(file.filename()));
    return name.ends_with(".p8") || name.ends_with(".p8.png");
}

std::string cart_name(const Path& file) {
    return to_utf8(extension_of(file.stem()) == ".p8" ? file.stem().stem() : file.stem());
}

Result<LoadedMap> import_cart(const Rom& rom, const Path& file, const Cut& cut) {
    GULCH_TRY(validate(cut));
    Map map = new_map(Orientation::orthogonal, cut.map_size(), {cut.group * sprite_side, cut.group * sprite_side});
    map.background = pico8_palette[0];
    MapTileset& entry = map.tilesets.emplace_back(MapTileset{.tileset = Tileset{.name = cart_name(file) + "-sprites"}});
    Sheet sheet(cut.group);
    CellGrid& cells = find_layer(map, add_layer(map, LayerType::tiles, "Map"))->tiles()->cells;
    for (int y = 0; y < map.size.height; ++y)
        for (int x = 0; x < map.size.width; ++x)
            if (const Block block = block_at(rom, {x, y}, cut.group); !is_empty(block))
                cells.set({x, y}, entry.gid_of(sheet.find_or_add(block)));
    sheet.draw(entry.tileset.edit(), rom);

    if (!cut.region.empty()) {
        set_property(map.properties, mode_property, std::string(name_of(first_mode_with(Kind::region))));
        add_region_layer(map, cut.region_slots(), cut.floor.transform([&](int slot) { return cut.slot(slot); }));
    }
    write_link(map, {absolute_path(file), cut, rom, formatted("{:08x}", std::random_device()())});
    GULCH_TRY(assign_kinds(map, cut.kinds));
    return LoadedMap{std::move(map), off_grid_warnings(rom, file, cut)};
}

Result<> assign_kinds(Map& map, const KindRules& rules) {
    GULCH_LET(link, read_link(map));
    const auto sheet = link ? Sheet::of(map, link->cut.group) : std::nullopt;
    const auto index = Sheet::index_in(map);
    if (!link || !sheet || !index) return fail("the map has no tileset from a PICO-8 cart");
    Tileset& tileset = map.tilesets[*index].tileset.edit();
    for (const auto& [id, block] : sheet->blocks()) {
        if (const auto kind = rules.of(block.front(), link->base)) {
            set_property(tileset.edit_tile(id).properties, kind_property, std::string(name_of(*kind)));
            const bool has_mode = find_property(map.properties, mode_property) != nullptr;
            if (kind == Kind::start && !has_mode)
                set_property(map.properties, mode_property, std::string(name_of(first_mode_with(Kind::start))));
        } else if (link->cut.kinds.of(block.front(), link->base)) {
            remove_property(tileset.edit_tile(id).properties, kind_property);
        }
    }
    link->cut.kinds = rules;
    write_link(map, *link);
    return {};
}

void add_region_layer(Map& map, const std::vector<Rect>& regions, std::optional<Rect> floor) {
    auto& objects = find_layer(map, add_layer(map, LayerType::objects, "Regions"))->objects()->objects.edit();
    for (const Rect cells : regions)
        objects.emplace_back(rectangle(map, cells, Kind::region, formatted("region {}", objects.size())));
    if (floor) objects.emplace_back(rectangle(map, *floor, Kind::floor, "floor"));
}

} // namespace gulch::carts
