#include "core/formats/carts/tic_import.hpp"

#include "core/base/text.hpp"
#include "core/edit/new_map.hpp"
#include "core/formats/carts/import.hpp"
#include "core/formats/carts/link.hpp"
#include "core/formats/carts/pixels.hpp"
#include "core/level/mode.hpp"

#include <algorithm>
#include <array>
#include <random>
#include <utility>

namespace gulch::carts {
namespace {

constexpr std::string_view tic_cart_property = "gulch.tic";
constexpr std::string_view tic_base_property = "gulch.tic.base";
constexpr std::string_view tic_id_property = "gulch.tic.id";
constexpr std::string_view tic_sheet_property = "gulch.tic.sheet";
constexpr std::array stored_parts{&TicMemory::cells, &TicMemory::tiles, &TicMemory::palette};

Bytes joined(const TicMemory& memory) {
    Bytes bytes;
    for (const auto part : stored_parts)
        bytes.append_range(memory.*part);
    return bytes;
}

// Unlike PICO-8's sprite 0, tile 0 is drawn, so its flags count too.
std::optional<Kind> kind_of(int tile, const Rom& flags, const KindRules& rules) {
    if (tile != 0 || rules.sprites.contains(0)) return rules.of(tile, flags);
    for (const auto& [flag, kind] : rules.flags)
        if ((flags.flags(0) >> flag & 1) != 0) return kind;
    return std::nullopt;
}

Tileset tileset_of(const TicMemory& memory, const Path& file, const KindRules& rules) {
    Tileset tileset{.name = cart_name(file) + "-sprites"};
    const std::vector<Colour> colours = memory.colours();
    const Rom flags = flags_of(memory);
    Image image({sheet_side, sheet_side});
    for (int number = 0; number < sprite_count; ++number) {
        const Sprite pixels = memory.tile(number);
        for (int index = 0; index < std::ssize(pixels); ++index)
            image.view().at(corner_of_sprite(number) + Point{index % sprite_side, index / sprite_side}) =
                to_pixel(colours[pixels[index]]);
        if (const auto kind = kind_of(number, flags, rules))
            set_property(tileset.edit_tile(number).properties, kind_property, std::string(name_of(*kind)));
    }
    set_property(tileset.properties, tic_sheet_property, "true", PropertyType::boolean);
    tileset.tile_size = {sprite_side, sprite_side};
    tileset.declared_columns = sheet_columns;
    tileset.declared_tile_count = sprite_count;
    tileset.image.declared_size = image.size();
    tileset.image.picture = Picture::from_image(std::move(image));
    return tileset;
}

} // namespace

Rom flags_of(const TicMemory& memory) {
    Rom rom;
    std::ranges::copy(memory.flags, rom.bytes.begin() + Rom::flags_start);
    return rom;
}

Result<LoadedMap> import_tic(const TicMemory& memory, const Path& file, const Cut& cut) {
    GULCH_TRY(validate(cut));
    Map map = new_map(Orientation::orthogonal, tic_map, {sprite_side, sprite_side});
    map.background = memory.colours().front();
    const MapTileset& entry = map.tilesets.emplace_back(MapTileset{.tileset = tileset_of(memory, file, cut.kinds)});
    const Rom flags = flags_of(memory);
    // Most carts leave tile 0 blank.
    const bool is_zero_empty = memory.tile(0) == Sprite{} && !kind_of(0, flags, cut.kinds);
    CellGrid& cells = find_layer(map, add_layer(map, LayerType::tiles, "Map"))->tiles()->cells;
    for (int index = 0; index < std::ssize(memory.cells); ++index)
        if (memory.cells[index] != 0 || !is_zero_empty)
            cells.set({index % tic_map.width, index / tic_map.width}, entry.gid_of(memory.cells[index]));

    if (!cut.region.empty()) {
        set_property(map.properties, mode_property, std::string(name_of(first_mode_with(Kind::region))));
        add_region_layer(map, cut.region_slots(), cut.floor.transform([&](int slot) { return cut.slot(slot); }));
    } else if (std::ranges::any_of(memory.cells, [&](int tile) { return cut.kinds.of(tile, flags) == Kind::start; })) {
        set_property(map.properties, mode_property, std::string(name_of(first_mode_with(Kind::start))));
    }
    set_file_property(map.properties, tic_cart_property, absolute_path(file));
    set_property(map.properties, tic_base_property, packed(joined(memory)));
    set_property(map.properties, tic_id_property, formatted("{:08x}", std::random_device()()));
    return LoadedMap{std::move(map)};
}

Path tic_cart_of(const Map& map) {
    const Property* property = find_property(map.properties, tic_cart_property);
    return property ? property->file->path : Path();
}

Result<std::optional<TicLink>> read_tic_link(const Map& map) {
    TicLink link{.cart = tic_cart_of(map)};
    if (link.cart.empty()) return std::nullopt;
    const Property *base = find_property(map.properties, tic_base_property),
                   *id = find_property(map.properties, tic_id_property);
    const auto bytes = base ? unpacked(base->value, joined(link.base).size()) : std::nullopt;
    if (!bytes || !id)
        return fail(formatted("the map no longer knows its cart: {} or {} is missing or damaged", tic_base_property,
                              tic_id_property));
    auto next = bytes->begin();
    for (const auto part : stored_parts)
        next = std::ranges::copy_n(next, std::ssize(link.base.*part), (link.base.*part).begin()).in;
    link.id = id->value;
    return link;
}

TicMemory with_repainted_tiles(const Map& map, TicMemory base) {
    const auto entry = std::ranges::find_if(
        map.tilesets, [](const MapTileset& any) { return find_property(any.tileset->properties, tic_sheet_property); });
    const Picture* picture = entry == map.tilesets.end() ? nullptr : entry->tileset->image.picture.get();
    if (!picture || picture->size() != Size{sheet_side, sheet_side} || !picture->image()) return base;
    const std::vector<Colour> colours = base.colours();
    for (int number = 0; number < sprite_count; ++number) {
        Sprite pixels = base.tile(number);
        const Sprite shown = quantise(picture->image()->view(), corner_of_sprite(number), colours).pixels;
        // A palette may hold one colour twice.
        for (std::size_t index = 0; index < pixels.size(); ++index)
            if (colours[shown[index]] != colours[pixels[index]]) pixels[index] = shown[index];
        base.set_tile(number, pixels);
    }
    return base;
}

} // namespace gulch::carts
