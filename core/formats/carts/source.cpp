#include "core/formats/carts/source.hpp"

#include "core/formats/carts/cart.hpp"
#include "core/formats/carts/import.hpp"
#include "core/formats/carts/tic_import.hpp"
#include "core/level/mode.hpp"

#include <algorithm>
#include <string>
#include <utility>

namespace gulch::carts {
namespace {

bool is_tic_cart(const Path& file) {
    const auto format = find_format(file);
    return format && (*format)->merges && !is_pico8_cart(file);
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
    const auto read_code = row_of(first_mode_with(Kind::region)).read_cart_code;
    if (!is_tic_cart(file)) {
        GULCH_LET(cart, load_cart(file));
        return Source{.file = file, .rom = cart.rom, .own = read_code(cart.code, false)};
    }
    GULCH_LET(cart, load_tic(file));
    return Source{
        .file = file, .rom = flags_of(cart.memory), .tic = cart.memory, .own = read_code(cart.file_bytes, true)};
}

Result<LoadedMap> import_source(const Source& source, const Cut& cut) {
    GULCH_LET(loaded,
              source.tic ? import_tic(*source.tic, source.file, cut) : import_cart(source.rom, source.file, cut));
    const std::optional<OwnCode>& own = source.own;
    if (!own || cut.group != own->cut.group || cut.region != own->cut.region) return std::move(loaded);
    if (source.tic) {
        set_property(loaded.map.properties, mode_property, std::string(name_of(first_mode_with(Kind::region))));
        add_region_layer(loaded.map, own->regions, own->floor);
    } else {
        mark_decoration(loaded.map, cut, source.rom);
    }
    GULCH_TRY(own->restore(loaded.map, source.tic ? own->regions.size() : cut.region_slots().size()));
    return std::move(loaded);
}

} // namespace gulch::carts
