#include "core/formats/engines/godot/tile_set.hpp"

#include "core/base/text.hpp"
#include "core/formats/engines/table_writer.hpp"
#include "core/render/placement.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace gulch::engines::godot {
namespace {

constexpr int max_index = 0xFFFE; // Of a source, and of a tile's column or row in it.

// Godot plays frames that lie at even steps along a row of a sheet. This is that step, or 0 if they do not.
int animation_step(TileRef ref) {
    const Tileset& tileset = *ref.owner->tileset;
    if (!is_animated(ref) || tileset.is_collection()) return 0;
    const std::vector<AnimationFrame>& frames = ref.tile()->animation;
    if (!std::ranges::all_of(frames,
                             [&](const auto& frame) { return tileset.has_tile(frame.tile) && frame.duration_ms > 0; }))
        return 0;
    const int step = frames[1].tile - frames[0].tile;
    const auto is_uneven = [&](const auto& a, const auto& b) { return b.tile - a.tile != step; };
    const bool in_one_row = frames.front().tile / tileset.columns() == frames.back().tile / tileset.columns();
    return step > 0 && in_one_row && std::ranges::adjacent_find(frames, is_uneven) == frames.end() ? step : 0;
}

// The same in a cell's alternative and, for flips that a tile has by itself, in its properties.
struct Flip {
    std::uint32_t flag;
    std::uint16_t bit;
    std::string_view property;
};
constexpr std::array flips{Flip{Gid::flip_horizontal, 0x1000, "/flip_h"}, Flip{Gid::flip_vertical, 0x2000, "/flip_v"},
                           Flip{Gid::flip_diagonal, 0x4000, "/transpose"}};

// Where Tiled draws a tile, from the centre of its cell.
RectF box_of(const Map& map, Gid gid) {
    const TileRef ref = resolve(map, gid);
    const Tileset& tileset = *ref.owner->tileset;
    SizeF size = to_real(tileset.source_of(ref.id).area.size());
    if (gid.has(Gid::flip_diagonal)) std::swap(size.width, size.height);
    const Placement placement(map);
    const RectF cell = placement.cell_box({});
    return RectF::at({cell.x, cell.bottom() - size.height}, size)
        .moved(to_real(tileset.tile_offset) - placement.cell_centre({}));
}

// From a point of a tile's image to one in the box where the tile is drawn.
PointF placed_in(RectF box, Gid gid, PointF point) {
    if (gid.has(Gid::flip_diagonal)) std::swap(point.x, point.y);
    return {gid.has(Gid::flip_horizontal) ? box.right() - point.x : box.x + point.x,
            gid.has(Gid::flip_vertical) ? box.bottom() - point.y : box.y + point.y};
}

// From the centre of the cell: the tile's own shapes, or else the whole cell if its kind blocks.
std::vector<std::vector<PointF>> collision_of(const Map& map, Gid gid, std::optional<Kind> kind) {
    if (kind && !blocks(kind)) return {};
    std::vector<std::vector<PointF>> polygons;
    if (const Tile* tile = resolve(map, gid).tile(); tile && tile->collision) {
        const Map flat{.tile_size = map.tile_size};
        for (const Shared<Object>& shape : *tile->collision->objects()->objects) {
            std::vector<PointF> polygon = polygon_of(flat, *shape);
            for (PointF& point : polygon)
                point = placed_in(box_of(map, gid), gid, rotated(point, shape->rotation) + shape->position);
            if (!polygon.empty()) polygons.push_back(std::move(polygon));
        }
    }
    if (polygons.empty() && kind) {
        const Placement placement(map);
        std::vector<PointF>& cell = polygons.emplace_back();
        for (const PointF corner : placement.cell_outline({}))
            cell.push_back(corner - placement.cell_centre({}));
    }
    return polygons;
}

} // namespace

Result<TileSet> TileSet::of(Scene& scene) {
    TileSet set(scene);
    for (const Layer* layer : all_layers(scene.prepared.map))
        for (const TileUse& use : scene.prepared.uses[layer->key]) {
            const TileRef ref = resolve(scene.prepared.map, use.gid);
            const Tileset& tileset = *ref.owner->tileset;
            if (set.sources_.size() > max_index || std::max(tileset.columns(), tileset.rows()) > max_index)
                return std::unexpected(cell_error(*layer, use.first, "there are more tiles than Godot can number"));
            set.add(*layer, use);
        }
    std::string lines = set.grid_lines() + "physics_layer_0/collision_layer = 1\n"
                                           "custom_data_layer_0/name = \"kind\"\n"
                                           "custom_data_layer_0/type = 4\n"
                                           "custom_data_layer_1/name = \"properties\"\n"
                                           "custom_data_layer_1/type = 27\n";
    for (std::size_t index = 0; index < set.sources_.size(); ++index)
        lines += formatted("sources/{} = {}\n", index, scene.resource("TileSetAtlasSource", set.sources_[index]));
    set.reference_ = scene.resource("TileSet", lines);
    return set;
}

std::optional<CellCode> TileSet::code_of(const Layer& layer, Gid gid) const {
    const auto found = codes_.find(variant_of(layer, gid));
    if (found == codes_.end()) return std::nullopt;
    CellCode code = found->second;
    for (const Flip& flip : flips)
        if (gid.has(flip.flag) && !found->first.first.has(flip.flag)) code.alternative |= flip.bit;
    return code;
}

TileSet::Variant TileSet::variant_of(const Layer& layer, Gid gid) const {
    const std::optional<Kind> kind = gid.has(opened) ? Kind::none : scene_->kinds.of(layer);
    // A cell's flips turn shapes about the cell's centre, and from Godot 4.5 the picture too. That suits only a tile
    // whose centre is there.
    const Map& map = scene_->prepared.map;
    const Gid plain{gid.number()}, flipped{gid.bits & ~opened};
    const RectF box = box_of(map, flipped);
    const bool is_centred = box.centre() == PointF{} && box == box_of(map, plain);
    return {is_centred ? plain : flipped, kind == scene_->kinds.of(gid) ? std::nullopt : kind};
}

std::string TileSet::grid_lines() {
    const Map& map = scene_->prepared.map;
    const Placement placement(map);
    PointF size{static_cast<double>(map.tile_size.width), static_cast<double>(map.tile_size.height)};
    PointF first_centre{0.5, 0.5}; // In cells.
    std::string lines;
    if (map.orientation == Orientation::isometric) lines = "tile_shape = 1\ntile_layout = 5\n";
    if (placement.is_staggered()) {
        // Godot's hexagons overlap by a quarter and its diamonds by half, which leaves the size to set the steps.
        const bool is_hexagonal = map.orientation == Orientation::hexagonal,
                   by_column = map.stagger_axis == StaggerAxis::x;
        const PointF two_steps = placement.cell_centre({2, 2}) - placement.cell_centre({});
        size = two_steps * 0.5;
        (by_column ? size.x : size.y) /= is_hexagonal ? 0.75 : 0.5;
        if (placement.is_shifted({})) (by_column ? first_centre.y : first_centre.x) = 1;
        lines = formatted("tile_shape = {}\ntile_layout = {:d}\ntile_offset_axis = {:d}\n", is_hexagonal ? 3 : 1,
                          placement.is_shifted({}), by_column);
    }
    const Point whole = rounded(size);
    if (to_real(whole) != size)
        scene_->prepared.losses.add({"Godot's hexagons have other proportions, so the cells drift apart"});
    origin_ = placement.cell_centre({}) - PointF{first_centre.x * whole.x, first_centre.y * whole.y};
    return lines + formatted("tile_size = {}\n", whole_vector(whole));
}

void TileSet::add(const Layer& layer, const TileUse& use) {
    PreparedMap& prepared = scene_->prepared;
    const TileRef ref = resolve(prepared.map, use.gid);
    const Tileset& tileset = *ref.owner->tileset;
    const TileSource pixels = tileset.source_of(ref.id);
    if (!pixels.picture)
        return prepared.losses.add(layer, use, "Godot has no tile without an image, so it is left out");
    if (is_animated(ref) && animation_step(ref) == 0)
        prepared.losses.add(layer, use,
                            "Godot plays only frames that lie evenly along a row of a sheet, so it stands still");
    if (tileset.render_at_grid_size && pixels.area.size() != prepared.map.tile_size)
        prepared.losses.add(layer, use, "Godot draws a tile at its own size, not at the grid's");

    const Variant variant = variant_of(layer, use.gid), plain{Gid{use.gid.number()}, std::nullopt};
    if (!codes_.contains(plain)) declare(plain, place(ref));
    if (codes_.contains(variant)) return;
    CellCode code = codes_[plain];
    code.alternative =
        (variant.second ? 1 + std::to_underlying(*variant.second) : 0) | variant.first.flags() >> 29 << 8;
    declare(variant, code);
}

// A sheet's still tiles share a source. Any other tile has its own, since a frame cannot also be a tile there.
CellCode TileSet::place(TileRef ref) {
    const Tileset& tileset = *ref.owner->tileset;
    const auto add_source = [&](const ImageRef& image, Rect first) {
        sources_.push_back(formatted("texture = {}\nmargins = {}\nseparation = {}\ntexture_region_size = {}\n",
                                     scene_->texture(image), whole_vector(first.origin()),
                                     whole_vector({tileset.spacing, tileset.spacing}),
                                     whole_vector({first.width, first.height})));
        return static_cast<std::uint16_t>(sources_.size() - 1);
    };
    if (has_own_image(ref)) return {add_source(ref.tile()->image, tileset.source_of(ref.id).area)};
    if (const int step = animation_step(ref); step > 0) {
        const std::vector<AnimationFrame>& frames = ref.tile()->animation;
        const std::uint16_t source = add_source(tileset.image, tileset.source_of(frames.front().tile).area);
        sources_.back() += formatted("0:0/animation_separation = {}\n", whole_vector({step - 1, 0}));
        for (std::size_t index = 0; index < frames.size(); ++index)
            sources_.back() +=
                formatted("0:0/animation_frame_{}/duration = {:.3f}\n", index, frames[index].duration_ms / 1000.0);
        return {source};
    }
    if (!sheets_.contains(ref.owner))
        sheets_[ref.owner] = add_source(tileset.image, Rect::at({tileset.margin, tileset.margin}, tileset.tile_size));
    return {sheets_[ref.owner], static_cast<std::uint16_t>(ref.id % tileset.columns()),
            static_cast<std::uint16_t>(ref.id / tileset.columns())};
}

void TileSet::declare(const Variant& variant, CellCode code) {
    codes_[variant] = code;
    const Map& map = scene_->prepared.map;
    const TileRef ref = resolve(map, variant.first);
    const std::optional<Kind> kind = variant.second ? variant.second : scene_->kinds.of(variant.first);
    const auto set = [&](std::string_view property, std::string_view value) {
        sources_[code.source] +=
            formatted("{}:{}/{}{} = {}\n", code.atlas_x, code.atlas_y, code.alternative, property, value);
    };
    set("", std::to_string(code.alternative));

    for (const Flip& flip : flips)
        if (variant.first.has(flip.flag)) set(flip.property, "true");
    if (const Point shift = floored(-box_of(map, variant.first).centre()); shift != Point{})
        set("/texture_origin", whole_vector(shift));
    int index = 0;
    for (const std::vector<PointF>& polygon : collision_of(map, variant.first, kind)) {
        const std::string prefix = formatted("/physics_layer_0/polygon_{}/", index++);
        set(prefix + "points", points(polygon));
        if (kind == Kind::platform) set(prefix + "one_way", "true");
    }
    if (kind) set("/custom_data_0", json_string(name_of(*kind)));
    if (ref.tile() && !ref.tile()->properties.empty())
        set("/custom_data_1",
            json_of([&](TableWriter& out) { out.properties(ref.tile()->properties, scene_->prepared.folder); }));
}

} // namespace gulch::engines::godot
