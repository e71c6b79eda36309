#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/formats/engines/godot/tile_set.hpp"
#include "core/formats/engines/table_writer.hpp"
#include "core/formats/engines/writers.hpp"
#include "core/formats/tiled/cell_codec.hpp"
#include "core/render/scene/scene.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace gulch::engines {
namespace godot {
namespace {

Result<> require_room(PreparedMap& prepared) {
    constexpr Rect reach{-32768, -32768, 65536, 65536};
    constexpr std::int64_t max_tiles = max_file_bytes / 16;
    std::int64_t count = 0;
    for (const Layer* layer : all_layers(prepared.map)) {
        for (const TileUse& use : prepared.uses[layer->key]) {
            count += use.count;
            if (count > max_tiles)
                return std::unexpected(
                    cell_error(*layer, use.first, formatted("a scene holds at most {} tiles", with_commas(max_tiles))));
        }
        if (!layer->tiles() || reach.contains(layer->tiles()->cells.bounds())) continue;
        std::optional<Point> outside;
        layer->tiles()->cells.for_each_cell([&](Point cell, Gid) { outside = reach.contains(cell) ? outside : cell; });
        if (outside)
            return std::unexpected(cell_error(*layer, *outside, "a scene holds only the cells from -32,768 to 32,767"));
    }
    return {};
}

// Marks the tiles that would collide where the check found nothing in the way.
void open_cells(Scene& scene) {
    PreparedMap& prepared = scene.prepared;
    for (const PlacedLayer& placed : placed_layers(prepared.map)) {
        const Layer& layer = *placed.layer;
        if (!layer.tiles()) continue;
        GidTable<bool> known;
        const auto collides = [&](Gid gid) {
            const std::optional<Kind> kind = scene.kinds.of(layer, gid);
            const Tile* tile = resolve(prepared.map, gid).tile();
            return kind ? blocks(kind) : tile && tile->collision;
        };
        const Point shift = cell_shift(prepared.map, placed.offset);
        CellGrid cells = layer.tiles()->cells;
        layer.tiles()->cells.for_each_cell([&](Point cell, Gid gid) {
            if (known.get(gid, [&] { return collides(gid); }) && scene.colliders->is_open(cell + shift))
                cells.set(cell, Gid{gid.bits | opened});
        });
        if (cells.same_as(layer.tiles()->cells)) continue;
        prepared.uses[layer.key] = tile_uses(cells);
        find_layer(prepared.map, layer.key)->tiles()->cells = cells;
    }
}

// The size of the game's view as the project sets it, or Godot's default.
PointF view_of(const Path& project) {
    const std::string text = project.empty() ? "" : read_file(project / "project.godot").value_or("");
    const auto setting = [&](std::string_view name, double fallback) {
        const std::string key = formatted("\nwindow/{}=", name);
        const std::size_t found = text.find(key);
        if (found == std::string::npos) return fallback;
        const std::string_view rest = std::string_view(text).substr(found + key.size());
        const double value = parse_real(trimmed(rest.substr(0, rest.find('\n')))).value_or(0);
        return value > 0 ? value : fallback;
    };
    return PointF{setting("size/viewport_width", 1152), setting("size/viewport_height", 648)} *
           (1 / setting("stretch/scale", 1));
}

// A 16-bit version, then 12 bytes for each cell.
std::string tile_map_data(const CellGrid& cells, const std::map<Gid, CellCode>& codes, std::int64_t count) {
    std::string bytes(2 + 12 * count, '\0');
    char* out = bytes.data() + 2;
    GidTable<const CellCode*> known;
    cells.for_each_cell([&](Point cell, Gid gid) {
        const CellCode* code = known.get(gid, [&] { return codes.contains(gid) ? &codes.at(gid) : nullptr; });
        if (!code) return;
        for (const int word :
             std::array<int, 6>{cell.x, cell.y, code->source, code->atlas_x, code->atlas_y, code->alternative}) {
            *out++ = static_cast<char>(word);
            *out++ = static_cast<char>(word >> 8);
        }
    });
    return to_base64(bytes);
}

class Layers {
public:
    Layers(Scene& scene, const TileSet& tile_set, PointF view)
        : scene_(scene), prepared_(scene.prepared), tile_set_(tile_set), view_(view) {}

    // Parallax is a layer's own, with its groups' multiplied in.
    void add(Parent& parent, const std::vector<Layer>& layers, PointF group_parallax = {1, 1}) {
        for (const Layer& layer : layers) {
            const PointF parallax{group_parallax.x * layer.parallax.x, group_parallax.y * layer.parallax.y};
            const bool repeats = layer.image() && (layer.image()->repeat_x || layer.image()->repeat_y);
            if (layer.group()) {
                Parent node = start(parent, layer, "Node2D");
                add(node, layer.group()->layers, parallax);
            } else if (parallax != PointF{1, 1} || repeats) {
                Parent scroller = add_scroller(parent, layer, parallax);
                add_content(scroller, layer);
            } else {
                add_content(parent, layer);
            }
        }
    }

private:
    Parent add_scroller(Parent& parent, const Layer& layer, PointF parallax) {
        Parent node = scene_.node(parent, "", "Parallax2D");
        scene_.set("scroll_scale", vector(parallax));
        // Godot measures from the view's corner, and Tiled from its middle.
        if (parallax != PointF{1, 1})
            scene_.set("scroll_offset", vector(render::parallax_shift(prepared_.map, parallax, view_ * 0.5)));
        if (const ImageLayer* picture = layer.image(); picture && (picture->repeat_x || picture->repeat_y)) {
            const SizeF size = to_real(picture->image.size());
            scene_.set("repeat_size",
                       vector({picture->repeat_x ? size.width : 0, picture->repeat_y ? size.height : 0}));
            // Enough copies to fill a wide screen.
            const int side = std::min(picture->repeat_x ? picture->image.size().width : max_coordinate,
                                      picture->repeat_y ? picture->image.size().height : max_coordinate);
            scene_.set("repeat_times", std::to_string(ceil_div(1920, std::max(side, 64)) + 1));
        }
        return node;
    }

    Parent start(Parent& parent, const Layer& layer, std::string_view type, PointF origin = {}) {
        Parent node = scene_.node(parent, layer.name, type);
        if (!layer.visible) scene_.set("visible", "false");
        if (layer.tint || layer.opacity != 1)
            scene_.set("modulate", colour(layer.tint.value_or(rgb(0xFFFFFF)), layer.opacity));
        if (layer.offset + origin != PointF{}) scene_.set("position", vector(layer.offset + origin));
        if (layer.blend != BlendMode::normal) prepared_.losses.add(layer, "its blend mode is left out");
        if (!layer.class_name.empty()) scene_.set("metadata/tiled_class", json_string(layer.class_name));
        scene_.set_metadata(layer.properties);
        return node;
    }

    void add_content(Parent& parent, const Layer& layer) {
        if (layer.tiles()) return add_tiles(parent, layer);
        Parent node = start(parent, layer, layer.image() ? "Sprite2D" : "Node2D");
        if (layer.objects()) return scene_.add_objects(node, layer);
        const ImageRef& image = layer.image()->image;
        if (image.picture) scene_.set("texture", scene_.texture(image));
        if (!image.picture && !image.empty()) prepared_.losses.add(layer, "its image is missing");
        scene_.set("centered", "false");
    }

    void add_tiles(Parent& parent, const Layer& layer) {
        std::map<Gid, CellCode> codes;
        std::int64_t count = 0;
        bool tiles_overlap = prepared_.map.orientation != Orientation::orthogonal;
        for (const TileUse& use : prepared_.uses[layer.key]) {
            const auto code = tile_set_.code_of(layer, use.gid);
            if (!code) continue;
            codes[use.gid] = *code;
            count += use.count;
            const TileRef ref = resolve(prepared_.map, use.gid);
            tiles_overlap |= ref.owner->tileset->source_of(ref.id).area.size() != prepared_.map.tile_size;
        }
        start(parent, layer, "TileMapLayer", tile_set_.origin());
        if (tiles_overlap) scene_.set("y_sort_enabled", "true");
        if (count > 0) {
            TextBuilder& text = scene_.begin("tile_map_data") += "PackedByteArray(\"";
            text.add_later([cells = layer.tiles()->cells, codes, count] { return tile_map_data(cells, codes, count); });
            text += "\")";
        }
        scene_.set("tile_set", tile_set_.reference());
    }

    Scene& scene_;
    PreparedMap& prepared_;
    const TileSet& tile_set_;
    PointF view_;
};

} // namespace
} // namespace godot

Result<Output> write_godot_scene(const Map& map, const Path& file, const WriteOptions&) {
    using namespace godot;
    if (map.orientation == Orientation::oblique) return fail("Godot has no oblique tile maps", {}, map.origin.line);
    const Path project = project_of(file, "project.godot");
    GULCH_LET(prepared, PreparedMap::of(map, file, {.project = project}));
    GULCH_TRY(require_room(prepared));
    prepared.drop_flags(hexagonal_turns(map), "Godot cannot turn a tile by 60 or 120 degrees, so it is not turned");

    Scene scene(prepared, map, project);
    const std::optional<GameData> game = read_game_data(map, prepared.losses);
    if (game) {
        scene.colliders.emplace(*game);
        open_cells(scene);
    }
    GULCH_LET(tile_set, TileSet::of(scene));
    Parent root = scene.root(to_utf8(file.stem()));
    scene.set("texture_filter", "1"); // Nearest, as Gulch and Tiled draw.
    UniqueNames names;
    if (game) {
        TableWriter out(Syntax::json, scene.begin("metadata/" + names.take("gulch")));
        write_game_data(out, *game);
    }
    if (map.background) scene.set("metadata/" + names.take("tiled_background"), colour(*map.background));
    scene.set_metadata(prepared.map.properties, names);
    Layers(scene, tile_set, view_of(project)).add(root, prepared.map.layers);
    if (game) scene.add_rest_of_open_cells(root, *game);

    Output output = std::move(prepared).output(scene.join());
    if (project.empty())
        output.notes.emplace_back("No folder above the scene has a project.godot, so its paths are relative.");
    return output;
}

} // namespace gulch::engines
