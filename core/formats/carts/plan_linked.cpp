#include "core/base/text.hpp"
#include "core/formats/carts/flat_cells.hpp"
#include "core/formats/carts/plan.hpp"

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

namespace gulch::carts {
namespace {

// Flags are the cart's own word on what a sprite is. For the rest, the tileset says what the cart's code does.
auto kind_reader(const MapTileset& entry, const Sheet& sheet, const KindRules& rules) {
    return [entry, sheet, rules](const Block& block, const Rom& rom) {
        if (is_empty(block)) return KindSet{};
        std::optional<Kind> kind = rules.of(block.front(), rom);
        const bool is_flagged = kind && !rules.sprites.contains(block.front());
        if (const auto id = sheet.find(block); id && !is_flagged) {
            const auto own = kind_of_tile(TileRef{&entry, *id}).value_or(std::nullopt);
            if (!std::ranges::contains(rules.flags | std::views::values, own)) kind = own;
        }
        return kind ? KindSet::of(*kind) : KindSet{};
    };
}

void report_unflagged_kinds(const MapTileset& entry, const Sheet& sheet, const Plan& plan, engines::Losses& losses) {
    for (const auto& [id, block] : sheet.blocks()) {
        const TileRef tile{&entry, id};
        const KindSet own = KindSet::of(kind_of_tile(tile).value_or(std::nullopt).value_or(Kind::none));
        if (!is_empty(block) && own != plan.kinds_of(block, plan.rom))
            losses.add({formatted("{} has another kind than the flags of sprite {} say: change them in PICO-8",
                                  name_of(tile), block.front())});
    }
}

void place_regions(const Map& map, Plan& plan, engines::Losses& losses) {
    const std::vector<Mark> marks = read_marks(map).value_or(std::vector<Mark>());
    std::set<ObjectKey> held;
    std::vector<Rect> regions;
    for (const Mark& mark : marks) {
        if (mark.kind == Kind::region || mark.kind == Kind::floor) held.insert(mark.object);
        if (mark.kind == Kind::region) regions.push_back(mark.cells);
    }
    report_objects(map, [&](const Object& object) { return held.contains(object.key); }, losses);
    plan.slots = plan.cut.region.empty() ? regions : plan.cut.region_slots();
    if (!std::ranges::is_permutation(regions, plan.slots))
        losses.add({"the regions no longer match the cart's slots; a cart holds only tiles, so adding, moving or "
                    "deleting a region needs a change in the cart's code"});
}

} // namespace

bool Plan::is_cell(int address) const {
    return address >= (uses_lower_map ? Rom::shared_start : Rom::map_start) && address < Rom::flags_start;
}

int Plan::unit_of(int address) const {
    if (address >= Rom::flags_start) return address;
    if (is_cell(address)) {
        const Point cell = Rom::cell_at(address);
        return Rom::address_of({cell.x - cell.x % cut.group, cell.y - cell.y % cut.group});
    }
    const Point corner = corner_of_sprite(Rom::sprite_at(address));
    return (corner.y * sheet_side + corner.x) / 2;
}

Result<Plan> plan_linked(const Map& map, const Link& link, engines::Losses& losses) {
    const int group = link.cut.group;
    const auto sheet = Sheet::of(map, group);
    const auto index = Sheet::index_in(map);
    if (!sheet || !index)
        return fail("the tileset that came from the cart is gone or was cut anew; remove the map's gulch.cart "
                    "property to export it as new sprites");
    const MapTileset& entry = map.tilesets[*index];
    const auto block_of = [&](Gid gid) {
        const TileRef tile = resolve(map, gid);
        return tile.owner == &entry ? sheet->block_of(tile.id) : nullptr;
    };
    const auto objection = [&](Gid gid) -> std::string {
        return block_of(gid) ? "" : "the tile is not made of the cart's sprites";
    };
    const Size room{whole_map.width / group, whole_map.height / group};
    GULCH_LET(cells, flat_cells(map, Rect::at({}, room), objection, losses));

    Plan plan{.rom = with_sprites_of(*entry.tileset, link.base),
              .cut = link.cut,
              .size = link.cut.map_size(),
              .uses_lower_map = link.cut.lower_half,
              .kinds_of = kind_reader(entry, *sheet, link.cut.kinds)};
    const Block nothing(static_cast<std::size_t>(group * group));
    for (int at = 0; at < std::ssize(cells); ++at) {
        const Point tile{at % room.width, at / room.width};
        const bool is_beyond = tile.y >= plan.size.height;
        if (is_beyond && cells[at].empty()) continue;
        plan.uses_lower_map |= is_beyond;
        put_block(plan.rom, tile, group, cells[at].empty() ? nothing : *block_of(cells[at]));
    }
    if (plan.uses_lower_map) plan.size = room;
    place_regions(map, plan, losses);
    report_unflagged_kinds(entry, *sheet, plan, losses);
    return plan;
}

} // namespace gulch::carts
