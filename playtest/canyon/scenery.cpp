#include "playtest/canyon/scenery.hpp"

#include "core/render/blit.hpp"
#include "core/render/placement.hpp"
#include "playtest/canyon/game.hpp"

#include <algorithm>
#include <utility>

namespace gulch::play {
namespace {

constexpr int wall_cells = 2; // As much as the screen can show.
constexpr Colour sand = rgb(0xFFCCAA);

bool blocks(KindSet kinds) {
    return kinds.has(Kind::solid) || kinds.has(Kind::breakable);
}

PointF pixel_of(Point cell, Size tile) {
    return {static_cast<double>(cell.x) * tile.width, static_cast<double>(cell.y) * tile.height};
}

bool is_tall(const Map& map, Gid gid) {
    const TileRef tile = resolve(map, gid);
    if (!tile.owner || tile.owner->tileset->render_at_grid_size) return false;
    const Tileset& tileset = *tile.owner->tileset;
    return tileset.source_of(tile.id).area.height - tileset.tile_offset.y > map.tile_size.height;
}

// The built-in ground and wall, at the map's tile size.
Tileset own_tiles(Size tile) {
    const SpriteSet sprites(Map{}, Mode::canyon, tile, 1);
    Image sheet({2 * tile.width, tile.height});
    copy(sheet.view(), {}, sprites.frame(Sprite::ground).view());
    copy(sheet.view(), {tile.width, 0}, sprites.frame(Sprite::wall).view());
    return {.tile_size = tile, .image = {.picture = Picture::from_image(std::move(sheet))}};
}

} // namespace

Scenery::Scenery(SharedPlayable playable) {
    set_playable(std::move(playable));
}

void Scenery::set_playable(SharedPlayable playable) {
    playable_ = std::move(playable);
    shown_.reset();
    add_own_tiles();
    read_sources();
    read_objects();
}

void Scenery::add_own_tiles() {
    const Map& map = playable_->map;
    MapTileset own{.first_gid = next_first_gid(map)};
    own.tileset = blank_.tile_size == map.tile_size ? blank_.tilesets.back().tileset : own_tiles(map.tile_size);
    ground_ = assigned_sprite(map, Sprite::ground).value_or(own.gid_of(0));
    wall_ = assigned_sprite(map, Sprite::wall).value_or(own.gid_of(1));
    blank_ = {.tile_size = map.tile_size, .infinite = true, .background = sand, .tilesets = map.tilesets};
    blank_.tilesets.push_back(std::move(own));
}

void Scenery::read_sources() {
    const Map& map = playable_->map;
    const std::vector<KindLayer> marked = kind_layers(map).value_or(std::vector<KindLayer>{});
    sources_.clear();
    for (const PlacedLayer& placed : placed_layers(map)) {
        const Layer& layer = *placed.layer;
        if (!placed.visible || (!layer.tiles() && !layer.objects())) continue;
        Source source{.layer = &layer,
                      .blank = {.key = layer.key,
                                .opacity = placed.opacity,
                                .tint = placed.tint,
                                .offset = placed.offset,
                                .blend = layer.blend},
                      .floor_key = floor_keys_.try_emplace(layer.key, LayerKey::make()).first->second};
        if (layer.tiles()) {
            const SizeF tile = to_real(map.tile_size);
            source.shift = floored({placed.offset.x / tile.width + 0.5, placed.offset.y / tile.height + 0.5});
            source.blank.offset -= pixel_of(source.shift, map.tile_size);
            const auto found = std::ranges::find(marked, &layer, &KindLayer::layer);
            source.kind = found != marked.end() ? found->kind : Kind::none;
        } else {
            source.blank.content = ObjectGroup{};
        }
        sources_.push_back(std::move(source));
    }
}

void Scenery::read_objects() {
    const Map& map = playable_->map;
    std::map<ObjectKey, Kind> kinds;
    for (const Mark& mark : read_marks(map).value_or(std::vector<Mark>{}))
        kinds[mark.object] = mark.kind;
    objects_.clear();
    const Placement placement(map);
    for (std::size_t index = 0; index < sources_.size(); ++index) {
        const ObjectGroup* group = sources_[index].layer->objects();
        if (!group) continue;
        for (const Shared<Object>& object : *group->objects) {
            if (object->gid.empty() || !object->visible) continue;
            const RectF box = object_bounds(map, *object).moved(sources_[index].blank.offset);
            const auto kind = kinds.find(object->key);
            objects_.emplace(placement.cell_at({box.centre().x, box.bottom() - 0.5}),
                             Piece{index, object->gid, kind != kinds.end() ? kind->second : Kind::none, object});
        }
    }
}

// Tiles bottom first, then objects.
std::vector<Scenery::Piece> Scenery::pieces_at(Point cell) const {
    std::vector<Piece> pieces;
    for (std::size_t index = 0; index < sources_.size(); ++index) {
        const Source& source = sources_[index];
        const Gid gid = source.layer->tiles() ? source.layer->tiles()->cells.at(cell - source.shift) : Gid{};
        if (gid.empty()) continue;
        pieces.push_back(
            {index, gid, source.kind ? source.kind : kind_of_tile(playable_->map, gid).value_or(Kind::none)});
    }
    const auto [first, end] = objects_.equal_range(cell);
    for (auto entry = first; entry != end; ++entry)
        pieces.push_back(entry->second);
    return pieces;
}

bool Scenery::update(const canyon::World& world) {
    if (shown_) shown_->player = world.player;
    if (shown_ == world) return false;
    shown_ = world;

    const int last_band = world.first_band() + static_cast<int>(world.bands().size()) - 1;
    area_ = world.band_area(world.first_band()).united(world.band_area(last_band));
    area_ = {-wall_cells, area_.y, area_.width + 2 * wall_cells, area_.height + (world.first_band() == 0 ? 1 : 0)};

    // The ground, then a floor layer for each source, then a layer for each source's own tiles.
    flat_ = blank_;
    flat_.layers = {ground_layer_};
    for (const Source& source : sources_)
        flat_.layers.emplace_back(source.blank).key = source.floor_key;
    for (const Source& source : sources_)
        flat_.layers.push_back(source.blank);
    upright_.clear();
    stand_ins_.clear();
    for (int y = area_.y; y < area_.bottom(); ++y)
        for (int x = area_.x; x < area_.right(); ++x) {
            lay_ground({x, y}, playable_->rules_as<canyon::Pool>()->region_size);
            furnish({x, y}, world);
        }
    std::erase_if(flat_.layers, [](const Layer& layer) { return !layer.tiles(); });
    return true;
}

void Scenery::lay_ground(Point place, Size region) {
    const canyon::Pool& pool = *playable_->rules_as<canyon::Pool>();
    CellGrid& ground = flat_.layers.front().tiles()->cells;
    const int width = pool.band_size().width;
    if (place.x < 0 || place.x >= width) {
        // The outer column is the inner one mirrored, so that their rocks join.
        const bool mirrored = place.x == width || place.x == -wall_cells;
        return ground.set(place, {wall_.bits | (mirrored ? Gid::flip_horizontal : 0)});
    }
    bool covered = false;
    if (pool.floor && !pool.floor->empty()) {
        const Point cell = pool.floor->origin() + Point{place.x % region.width % pool.floor->width,
                                                        floor_mod(place.y, region.height) % pool.floor->height};
        for (const Piece& piece : pieces_at(cell))
            if (TileLayer* tiles = flat_.layers[1 + piece.source].tiles()) {
                tiles->cells.set(place, piece.gid);
                covered = true;
            }
    }
    if (!covered) ground.set(place, ground_);
}

void Scenery::furnish(Point place, const canyon::World& world) {
    const auto cell = world.map_cell(*playable_->rules_as<canyon::Pool>(), place);
    if (!cell) return;
    const KindSet was = original_kinds(world, *playable_->rules_as<canyon::Pool>(), place), is = world.at(place);
    std::vector<Piece> pieces = pieces_at(*cell);
    for (const Kind kind : {Kind::breakable, Kind::cow, Kind::ammo}) {
        if (!was.has(kind) || is.has(kind)) continue;
        const bool removed = std::erase_if(pieces, [&](const Piece& piece) { return piece.kind == kind; }) > 0;
        // With a collision layer apart from the art, the barrel is whatever lies on top.
        if (!removed && kind == Kind::breakable && !pieces.empty()) pieces.pop_back();
    }

    const auto lacks = [&](Kind kind) { return is.has(kind) && !std::ranges::contains(pieces, kind, &Piece::kind); };
    if (blocks(is) && pieces.empty())
        stand_ins_.push_back({place, is.has(Kind::solid) ? Sprite::cactus : Sprite::barrel});
    if (!blocks(is) && lacks(Kind::cow)) stand_ins_.push_back({place, Sprite::cow});
    if (!blocks(is) && lacks(Kind::ammo)) stand_ins_.push_back({place, Sprite::ammo});

    for (const Piece& piece : pieces)
        if (piece.object || is_tall(playable_->map, piece.gid))
            put_upright(piece, *cell, place);
        else
            flat_.layers[1 + sources_.size() + piece.source].tiles()->cells.set(place, piece.gid);
}

void Scenery::put_upright(const Piece& piece, Point cell, Point place) {
    std::vector<Layer>& layers = upright_.try_emplace(place.y, blank_).first->second.layers;
    const Layer& blank = sources_[piece.source].blank;
    auto layer = std::ranges::find(layers, blank.key, &Layer::key);
    if (layer == layers.end()) layer = layers.insert(layer, blank);
    if (!piece.object) return layer->tiles()->cells.set(place, piece.gid);
    Object object = **piece.object;
    object.position += pixel_of(place, blank_.tile_size) - pixel_of(cell, blank_.tile_size);
    layer->objects()->objects.edit().emplace_back(std::move(object));
}

} // namespace gulch::play
