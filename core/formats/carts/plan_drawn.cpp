#include "core/base/text.hpp"
#include "core/formats/carts/flat_cells.hpp"
#include "core/formats/carts/pixels.hpp"
#include "core/formats/carts/plan.hpp"
#include "core/formats/carts/sprite_bank.hpp"
#include "core/level/mode.hpp"
#include "core/render/blit.hpp"
#include "core/render/draw_map.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace gulch::carts {
namespace {

// Cells of the map, and the tile of the cart where they begin.
struct Piece {
    Rect cells;
    Point to;
    bool has_kinds = true;
};

Rect cells_to_draw(const Map& map, bool has_mode) {
    if (!has_mode || !map.infinite) return cell_bounds(map);
    const auto grid = read_kinds(map);
    return grid ? grid->bounds : cell_bounds(map);
}

// Tiles larger than a sprite become 2 x 2 of them if there is room.
int group_for(const Map& map, Size tiles, Size room) {
    const bool is_large = std::max(map.tile_size.width, map.tile_size.height) > sprite_side;
    return is_large && tiles.width <= room.width / 2 && tiles.height <= room.height / 2 ? 2 : 1;
}

Result<std::vector<Piece>> lay_out_regions(const Map& map, const Stitching& stitching, Plan& plan) {
    const Size size = stitching.regions.front().size();
    const int count = static_cast<int>(stitching.regions.size());
    Cut& cut = plan.cut;
    cut = {.group = group_for(map, size, upper_map), .region = size, .region_count = count};
    if (count + (stitching.floor ? 1 : 0) > cut.slot_count())
        return fail(formatted("the {} has {}{}, but a cart's upper map has {} of {} x {} cells", name_of(*mode_of(map)),
                              count_of(count, "region"), stitching.floor ? " and a floor" : "",
                              count_of(cut.slot_count(), "slot"), size.width * cut.group, size.height * cut.group));
    std::vector<Piece> pieces;
    pieces.reserve(count + 1);
    for (int number = 0; number < count; ++number)
        pieces.push_back({stitching.regions[number], cut.slot(number).origin()});
    if (const auto floor = stitching.floor) {
        cut.floor = cut.slot_count() - 1;
        const Point corner = cut.slot(cut.slot_count() - 1).origin();
        for (int y = 0; y < size.height; y += floor->height)
            for (int x = 0; x < size.width; x += floor->width)
                pieces.push_back({floor->intersected(Rect::at(floor->origin(), {size.width - x, size.height - y})),
                                  corner + Point{x, y}, false});
    }
    plan.size = cut.map_size();
    plan.slots = cut.region_slots();
    return pieces;
}

Result<std::vector<Piece>> lay_out_whole(const Map& map, bool has_mode, Plan& plan) {
    const Rect bounds = cells_to_draw(map, has_mode);
    plan.cut.group = group_for(map, bounds.size(), whole_map);
    const Rect room = Rect::at(bounds.origin(), {whole_map.width / plan.cut.group, whole_map.height / plan.cut.group});
    GULCH_TRY(require_inside(map, room));
    const Rect cells = bounds.intersected(room);
    plan.size = cells.size();
    plan.uses_lower_map = cells.height * plan.cut.group > upper_map.height;
    return cells.empty() ? std::vector<Piece>() : std::vector<Piece>{{cells, {}}};
}

// Cuts a map's picture into the sprites that it needs.
class Cutter {
public:
    Cutter(const Map& map, int group, engines::Losses& losses) : map_(map), group_(group), losses_(losses) {
        for (const PlacedLayer& placed : placed_layers(map))
            if (placed.visible && (placed.layer->tiles() || placed.layer->objects())) layers_.push_back(placed);
    }

    void cut(const Piece& piece, const KindGrid& kinds) {
        const Image picture = draw(piece.cells);
        for (int y = 0; y < piece.cells.height; ++y) {
            for (int x = 0; x < piece.cells.width; ++x) {
                const Point cell = piece.cells.origin() + Point{x, y};
                bool is_exact = true;
                for (int part = 0; part < group_ * group_; ++part) {
                    const Point place = Point{x, y} * group_ + Point{part % group_, part / group_};
                    const auto [pixels, exact] = quantise(picture.view(), place * sprite_side);
                    is_exact &= exact;
                    if (const Wish wish{pixels, static_cast<std::uint8_t>(kinds.at(cell).bits), own_number(cell, part)};
                        wish != Wish{})
                        uses.push_back({piece.to * group_ + place, cell, wishes.try_emplace(wish, 0).first});
                }
                if (const Layer* layer = is_exact ? nullptr : layer_at(cell))
                    losses_.add(*layer, engines::TileUse{{}, cell, 1}, "colours became the nearest of PICO-8's 16");
            }
        }
    }

    // The topmost visible layer with a tile in the cell.
    const Layer* layer_at(Point cell) const {
        const Layer* found = layers_.empty() ? nullptr : layers_.back().layer;
        for (const PlacedLayer& placed : layers_)
            if (placed.layer->tiles() && !placed.layer->tiles()->cells.at(cell).empty()) found = placed.layer;
        return found;
    }

    struct Use {
        Point cart_cell;
        Point map_cell;
        std::map<Wish, int>::const_iterator wish;
    };
    std::map<Wish, int> wishes;
    std::vector<Use> uses;

private:
    Image draw(Rect cells) const {
        const int side = group_ * sprite_side;
        const SizeF tile = to_real(map_.tile_size);
        // Large tiles are drawn at up to twice their final size, to be shrunk smoothly.
        const double zoom = std::min(1.0, 2 * side / std::max(tile.width, tile.height));
        const auto pixels = [&](double length) { return std::max(1, static_cast<int>(std::lround(length * zoom))); };
        Image image({pixels(cells.width * tile.width), pixels(cells.height * tile.height)});
        DrawOptions options;
        for (const PlacedLayer& placed : layers_)
            options.only.push_back(placed.layer->key);
        if (!layers_.empty())
            draw_map(image.view(), map_, {cells.x * tile.width, cells.y * tile.height}, zoom, options);
        const Size wanted{cells.width * side, cells.height * side};
        return image.size() == wanted ? image : resized(image.view(), wanted);
    }

    // A lone plain tile of a sprite sheet keeps its number, which a game's code may rely on.
    int own_number(Point cell, int part) const {
        Gid lone;
        for (const PlacedLayer& placed : layers_) {
            const Gid gid = placed.layer->tiles() ? placed.layer->tiles()->cells.at(cell) : Gid{};
            if (gid.empty()) continue;
            if (!lone.empty() || gid.flags() != 0) return 0;
            lone = gid;
        }
        const auto [owner, id] = resolve(map_, lone);
        if (!owner) return 0;
        if (const Block* block = sheet_ && owner == sheet_owner_ ? sheet_->block_of(id) : nullptr)
            return (*block)[part];
        return group_ == 1 && owner == &map_.tilesets.front() ? id : 0;
    }

    const Map& map_;
    int group_;
    engines::Losses& losses_;
    std::vector<PlacedLayer> layers_;
    std::optional<Sheet> sheet_ = Sheet::of(map_, group_);
    const MapTileset* sheet_owner_ = sheet_ ? &map_.tilesets[Sheet::index_in(map_).value_or(0)] : nullptr;
};

void report_losses(const Map& map, int group, bool has_mode, engines::Losses& losses) {
    const int side = group * sprite_side;
    if (map.tile_size != Size{side, side})
        losses.add({formatted("tiles of {} x {} pixels were scaled to {} x {}", map.tile_size.width,
                              map.tile_size.height, side, side)});
    std::set<ObjectKey> marked;
    for (const Mark& mark : read_marks(map).value_or(std::vector<Mark>()))
        if (has_mode) marked.insert(mark.object);
    report_objects(
        map, [&](const Object& object) { return !object.gid.empty() || marked.contains(object.key); }, losses);
    for (const PlacedLayer& placed : placed_layers(map))
        if (placed.layer->tiles() && !placed.visible)
            losses.add(*placed.layer,
                       has_mode ? "it is hidden, so only its kinds are written" : "it is hidden, and left out");
}

} // namespace

std::optional<Stitching> stitching_of(const Map& map) {
    const auto mode = mode_of(map);
    return mode && row_of(*mode).cart_stitching ? row_of(*mode).cart_stitching(map) : std::nullopt;
}

Result<Plan> plan_drawn(const Map& map, const std::optional<Stitching>& stitching, const Canvas& canvas,
                        engines::Losses& losses) {
    GULCH_LET(mode, declared_mode(map));
    Plan plan{.rom = canvas.last};
    GULCH_LET(pieces, stitching ? lay_out_regions(map, *stitching, plan) : lay_out_whole(map, mode.has_value(), plan));
    Cutter cutter(map, plan.cut.group, losses);
    for (const Piece& piece : pieces) {
        GULCH_LET(kinds, mode && piece.has_kinds ? read_kinds(map, *mode, piece.cells) : KindGrid{});
        cutter.cut(piece, kinds);
    }

    const int limit = plan.uses_lower_map ? sprite_count / 2 : sprite_count;
    find_sprites(cutter.wishes, limit, canvas, plan.rom);
    for (int address = 0; address < Rom::size; ++address)
        if (plan.is_cell(address)) plan.rom.bytes[address] = 0;
    std::map<int, KindSet> kinds;
    for (const auto& [cart_cell, map_cell, wish] : cutter.uses) {
        if (wish->second == 0) {
            const std::string cause =
                formatted("the cart has too few unused sprites: the map needs {} different ones of 8 x 8 pixels",
                          with_commas(cutter.wishes.size()));
            const Layer* layer = cutter.layer_at(map_cell);
            return std::unexpected(layer ? engines::cell_error(*layer, map_cell, cause) : Error{cause});
        }
        plan.rom.cell(cart_cell) = static_cast<std::uint8_t>(wish->second);
        kinds[wish->second] = {wish->first.kinds};
    }
    plan.kinds_of = [kinds, is_ours = canvas.is_ours](const Block& block, const Rom& rom) {
        if (is_ours) return KindSet{rom.flags(block.front())};
        return kinds.contains(block.front()) ? kinds.at(block.front()) : KindSet{};
    };
    report_losses(map, plan.cut.group, mode.has_value(), losses);
    return plan;
}

} // namespace gulch::carts
