#include "core/formats/carts/source.hpp"

#include "core/formats/carts/cart.hpp"
#include "core/formats/carts/import.hpp"
#include "core/formats/carts/tic_import.hpp"
#include "core/modes/canyon/rules/workshop.hpp"

#include <algorithm>
#include <string>
#include <utility>

namespace gulch::carts {
namespace {

bool is_tic_cart(const Path& file) {
    const auto format = find_format(file);
    return format && (*format)->merges && !is_pico8_cart(file);
}

Result<> restore_settings(Map& map, const OwnCanyon& own, std::size_t regions) {
    set_property(map.properties, canyon::lanes_property, std::to_string(own.lanes), PropertyType::integer);
    set_property(map.properties, canyon::ammo_property, std::to_string(own.ammo), PropertyType::integer);
    const std::size_t count = std::min(own.weights.size(), regions);
    for (int number = 0; std::cmp_less(number, count); ++number)
        GULCH_TRY(canyon::weigh_region(map, number, own.weights[number]));
    return {};
}

// To our code, a sprite without a flag is open ground.
void mark_decoration(Map& map, const Cut& cut, const Rom& rom) {
    const auto sheet = Sheet::of(map, cut.group);
    if (!sheet) return;
    Tileset& tileset = map.tilesets.front().tileset.edit();
    for (const auto& [id, block] : sheet->blocks())
        if (rom.flags(block.front()) == 0 && !cut.kinds.of(block.front(), rom))
            set_property(tileset.edit_tile(id).properties, kind_property, std::string(name_of(Kind::none)));
}

} // namespace

int Source::sprite_at(Point tile, const Cut& cut) const {
    return tic ? tic->cells[tile.y * tic_map.width + tile.x] : rom.cell(tile * cut.group);
}

bool is_cart(const Path& file) {
    return is_pico8_cart(file) || is_tic_cart(file);
}

Result<Source> load_source(const Path& file) {
    if (!is_tic_cart(file)) {
        GULCH_LET(cart, load_cart(file));
        return Source{.file = file, .rom = cart.rom, .own = canyon_in(cart.code)};
    }
    GULCH_LET(cart, load_tic(file));
    return Source{
        .file = file, .rom = flags_of(cart.memory), .tic = cart.memory, .own = tic_canyon_in(cart.file_bytes)};
}

Result<LoadedMap> import_source(const Source& source, const Cut& cut) {
    GULCH_LET(loaded,
              source.tic ? import_tic(*source.tic, source.file, cut) : import_cart(source.rom, source.file, cut));
    const std::optional<OwnCanyon>& own = source.own;
    if (!own || cut.group != own->cut.group || cut.region != own->cut.region) return std::move(loaded);
    if (source.tic) {
        set_property(loaded.map.properties, mode_property, std::string(name_of(Mode::canyon)));
        add_region_layer(loaded.map, own->regions, own->floor);
    } else {
        mark_decoration(loaded.map, cut, source.rom);
    }
    GULCH_TRY(restore_settings(loaded.map, *own, source.tic ? own->regions.size() : cut.region_slots().size()));
    return std::move(loaded);
}

} // namespace gulch::carts
