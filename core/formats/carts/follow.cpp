#include "core/formats/carts/follow.hpp"

#include "core/edit/tilesets.hpp"
#include "core/formats/carts/flat_cells.hpp"
#include "core/formats/carts/merge.hpp"
#include "core/formats/carts/plan.hpp"

#include <map>
#include <set>
#include <utility>

namespace gulch::carts {
namespace {

struct Imported {
    Link link;
    Sheet sheet;
    std::size_t index = 0; // Of its tileset.
    Rom last;              // What the map and the cart last agreed on.
    std::set<int> undone;  // Sprites that have lost an export's change in the cart.
};

Result<Imported> imported(const Map& map, const Rom& cart) {
    GULCH_LET(link, read_link(map));
    const auto sheet = link ? Sheet::of(map, link->cut.group) : std::nullopt;
    const auto index = Sheet::index_in(map);
    if (!link || !sheet || !index) return fail("the map has no tileset from a PICO-8 cart");
    const History history =
        Journal(link->cart, link->id, link->base.bytes).read(cart.bytes).value_or(History{link->base.bytes});
    const auto sprite_of = [](int address) { return address < Rom::map_start ? Rom::sprite_at(address) : -1; };
    return Imported{*link, *sheet, *index, {history.last}, history.undone(cart.bytes, sprite_of)};
}

// New tiles, and those whose flags have changed, get their kinds from the rules.
void take_flags(Imported& state, const Rom& cart, const Tileset& before, Tileset& tileset) {
    const KindRules& rules = state.link.cut.kinds;
    Rom& base = state.link.base;
    for (const auto& [id, block] : state.sheet.blocks()) {
        const auto kind = rules.of(block.front(), cart);
        const bool is_new = !before.find_tile(id) && tileset.find_tile(id);
        if (!is_new && kind == rules.of(block.front(), base)) continue;
        Properties& properties = tileset.edit_tile(id).properties;
        remove_property(properties, kind_property);
        if (kind) set_property(properties, kind_property, std::string(name_of(*kind)));
    }
    for (int number = 0; number < sprite_count; ++number)
        base.flags(number) = cart.flags(number);
}

} // namespace

Result<int> take_sprites(Map& map, const Rom& cart) {
    GULCH_LET(state, imported(map, cart));
    Shared<Tileset>& tileset = map.tilesets[state.index].tileset;
    Rom shown = with_sprites_of(*tileset, state.link.base);
    int taken = 0;
    for (int number = 0; number < (state.link.cut.lower_half ? sprite_count / 2 : sprite_count); ++number) {
        const Sprite ours = shown.sprite(number), theirs = cart.sprite(number);
        if (ours == theirs || ours != state.last.sprite(number) || state.undone.contains(number)) continue;
        shown.set_sprite(number, theirs);
        state.link.base.set_sprite(number, theirs);
        ++taken;
    }
    if (taken == 0) return 0;
    state.sheet.draw(tileset.edit(), shown);
    write_link(map, state.link);
    return taken;
}

Result<int> take_cells(Map& map, const Rom& cart) {
    GULCH_LET(state, imported(map, cart));
    engines::Losses unreported;
    GULCH_LET(plan, plan_linked(map, state.link, unreported));
    const Cut& cut = state.link.cut;
    const Rect area =
        Rect::at({}, cut.map_size()).intersected(map.infinite ? Rect::at({}, whole_map) : cell_bounds(map));
    std::map<Point, std::optional<TileId>> tiles;
    for (int y = 0; y < area.height; ++y) {
        for (int x = 0; x < area.width; ++x) {
            const Block ours = block_at(plan.rom, {x, y}, cut.group), theirs = block_at(cart, {x, y}, cut.group);
            if (ours == theirs || ours != block_at(state.last, {x, y}, cut.group)) continue;
            tiles[{x, y}] = is_empty(theirs) ? std::nullopt : std::optional(state.sheet.find_or_add(theirs));
            put_block(state.link.base, {x, y}, cut.group, theirs);
            put_block(plan.rom, {x, y}, cut.group, theirs);
        }
    }

    const Shared<Tileset> before = map.tilesets[state.index].tileset;
    Tileset tileset = *before;
    state.sheet.draw(tileset, cut.lower_half ? plan.rom : with_sprites_of(tileset, state.link.base));
    take_flags(state, cart, *before, tileset);
    GULCH_TRY(replace_tileset(map, state.index, std::move(tileset)));
    for (const auto& [cell, id] : tiles)
        replace_cell(map, cell, id ? map.tilesets[state.index].gid_of(*id) : Gid{});
    write_link(map, state.link);
    return static_cast<int>(tiles.size());
}

bool has_image_file(const Map& map) {
    const auto index = Sheet::index_in(map);
    return index && !map.tilesets[*index].tileset->image.file.path.empty();
}

std::optional<OutputFile> refreshed_image(const Map& before, const Map& after) {
    const auto index = Sheet::index_in(before);
    if (!index) return std::nullopt;
    const ImageRef &old = before.tilesets[*index].tileset->image, &fresh = after.tilesets[*index].tileset->image;
    if (old.file.path.empty() || !old.picture || old.picture == fresh.picture) return std::nullopt;
    const auto stored = Picture::open(old.file.path);
    if (!stored || !old.picture->image()) return std::nullopt;
    const Image& shown = *old.picture->image();
    if ((*stored)->image() != shown && (*stored)->image() != fresh.picture->image()) return std::nullopt;
    return OutputFile{old.file.path, fresh.picture->bytes()};
}

} // namespace gulch::carts
