#include "core/formats/engines/map_table.hpp"

#include "core/formats/tiled/names.hpp"

#include <algorithm>
#include <ranges>
#include <utility>
#include <vector>

namespace gulch::engines {
namespace {

// The squares of Tiled's chunk size that hold a tile, in reading order.
std::vector<Rect> chunks_of(const CellGrid& cells) {
    constexpr int side = 16;
    std::vector<Rect> chunks;
    cells.for_each_chunk([&](Rect area, const CellGrid::Chunk&) {
        for (int y = area.y; y < area.bottom(); y += side)
            for (int x = area.x; x < area.right(); x += side)
                if (!std::ranges::all_of(cells.read({x, y, side, side}), &Gid::empty))
                    chunks.push_back({x, y, side, side});
    });
    std::ranges::sort(chunks, {}, [](Rect chunk) { return std::pair(chunk.y, chunk.x); });
    return chunks;
}

class MapTable {
public:
    MapTable(TableWriter& out, const PreparedMap& prepared, const MapTableParts& parts)
        : out_(out), prepared_(prepared), parts_(parts) {}

    void map_fields(const Map& map) {
        out_.field("class", map.class_name);
        out_.field("orientation", tiled_name(map.orientation));
        out_.field("renderorder", tiled_name(map.render_order));
        size("", map.size);
        size("tile", map.tile_size);
        out_.field("nextlayerid", map.next_layer_id);
        out_.field("nextobjectid", map.next_object_id);
        if (map.orientation == Orientation::hexagonal) out_.field("hexsidelength", map.hex_side);
        if (map.orientation == Orientation::hexagonal || map.orientation == Orientation::staggered) {
            out_.field("staggeraxis", tiled_name(map.stagger_axis));
            out_.field("staggerindex", tiled_name(map.stagger_index));
        }
        if (map.orientation == Orientation::oblique) pair("skew", to_real(map.skew));
        if (map.parallax_origin != PointF{}) out_.key("parallaxorigin").point(map.parallax_origin);
        colour("backgroundcolor", map.background);
        properties(map.properties);
        out_.tables("tilesets", map.tilesets, [&](const MapTileset& entry) { tileset(entry); });
        layers(map.layers);
    }

private:
    void size(const std::string& prefix, Size value) {
        out_.field(prefix + "width", value.width);
        out_.field(prefix + "height", value.height);
    }

    void pair(const std::string& prefix, PointF value) {
        out_.field(prefix + "x", value.x);
        out_.field(prefix + "y", value.y);
    }

    void colour(std::string_view name, std::optional<Colour> value) {
        if (!value) return;
        out_.key(name).short_list([&] {
            for (const int channel : {value->red, value->green, value->blue})
                out_.value(channel);
            if (value->alpha != 255) out_.value(value->alpha);
        });
    }

    void properties(const Properties& values) { out_.key("properties").properties(values, prepared_.folder); }

    void image(const ImageRef& value) {
        out_.field("image", prepared_.path_of(value));
        if (value.transparent) out_.field("transparentcolor", to_hex(*value.transparent));
    }

    void tileset(const MapTileset& entry) {
        const Tileset& set = *entry.tileset;
        out_.field("name", set.name);
        out_.field("firstgid", entry.first_gid);
        out_.field("class", set.class_name);
        size("tile", set.tile_size);
        out_.field("spacing", set.spacing);
        out_.field("margin", set.margin);
        out_.field("columns", set.columns());
        if (!set.is_collection()) {
            image(set.image);
            size("image", set.image.size());
        }
        out_.field("objectalignment", tiled_name(set.object_alignment));
        out_.field("tilerendersize", set.render_at_grid_size ? "grid" : "tile");
        out_.field("fillmode", set.preserve_aspect ? "preserve-aspect-fit" : "stretch");
        out_.key("tileoffset").point(to_real(set.tile_offset));
        properties(set.properties);
        out_.tables("wangsets", set.wang_sets, [&](const WangSet& terrain) { wang_set(terrain); });
        out_.field("tilecount", set.tile_count());
        const auto says_something = [](const auto& item) { return *item.second != Tile{}; };
        out_.tables("tiles", set.tiles | std::views::filter(says_something),
                    [&](const auto& item) { tile(set, item.first, *item.second); });
    }

    void wang_set(const WangSet& set) {
        out_.field("name", set.name);
        out_.field("class", set.class_name);
        out_.field("tile", set.tile);
        out_.field("wangsettype", tiled_name(set.type));
        properties(set.properties);
        out_.tables("colors", set.colours, [&](const WangColour& terrain) {
            colour("color", terrain.colour);
            out_.field("name", terrain.name);
            out_.field("class", terrain.class_name);
            out_.field("probability", terrain.probability);
            out_.field("tile", terrain.tile);
            properties(terrain.properties);
        });
        out_.key("wangtiles").list([&] {
            for (const auto& [id, colours] : set.tiles)
                out_.short_table([&] {
                    out_.key("wangid").list(
                        [&] { std::ranges::for_each(colours, [&](int side) { out_.value(side); }); });
                    out_.field("tileid", id);
                });
        });
    }

    void tile(const Tileset& set, TileId id, const Tile& value) {
        out_.field("id", id);
        if (!value.class_name.empty()) out_.field("type", value.class_name);
        if (!value.properties.empty()) properties(value.properties);
        if (!value.image.empty()) {
            image(value.image);
            if (value.image_part) pair("", to_real(value.image_part->origin()));
            size("", set.source_of(id).area.size());
        }
        if (value.probability != 1) out_.field("probability", value.probability);
        if (value.collision) out_.key("objectGroup").table([&] { layer(*value.collision); });
        if (value.animation.empty()) return;
        out_.key("animation").list([&] {
            for (const AnimationFrame& frame : value.animation)
                out_.short_table([&] {
                    out_.field("tileid", frame.tile);
                    out_.field("duration", frame.duration_ms);
                });
        });
    }

    void layers(const std::vector<Layer>& values) {
        out_.tables("layers", values, [&](const Layer& value) { layer(value); });
    }

    void layer(const Layer& value) {
        out_.field("type", type_of(value));
        out_.field("id", value.id);
        out_.field("name", value.name);
        out_.field("class", value.class_name);
        out_.flag("visible", value.visible);
        out_.field("opacity", value.opacity);
        pair("offset", value.offset);
        pair("parallax", value.parallax);
        colour("tintcolor", value.tint);
        if (value.blend != BlendMode::normal) out_.field("mode", tiled_name(value.blend));
        properties(value.properties);
        std::visit([&](const auto& inside) { content(inside); }, value.content);
    }

    void content(const GroupLayer& group) { layers(group.layers); }

    void content(const ImageLayer& picture) {
        image(picture.image);
        out_.flag("repeatx", picture.repeat_x);
        out_.flag("repeaty", picture.repeat_y);
    }

    void content(const ObjectGroup& group) {
        out_.field("draworder", tiled_name(group.draw_order));
        out_.tables("objects", *group.objects, [&](const Shared<Object>& value) { object(*value); });
    }

    void content(const TileLayer& tiles) {
        const auto block = [&](Rect area) {
            pair("", to_real(area.origin()));
            size("", area.size());
        };
        const auto data = [&](Rect area) {
            out_.key("data");
            parts_.data(tiles.cells, area);
        };
        const Rect whole = Rect::at({}, prepared_.map.size);
        block(whole);
        if (parts_.tile_layer_fields) parts_.tile_layer_fields();
        if (!prepared_.map.infinite) return data(whole);
        out_.tables("chunks", chunks_of(tiles.cells), [&](Rect chunk) {
            block(chunk);
            data(chunk);
        });
    }

    void object(const Object& value) {
        out_.field("id", value.id);
        out_.field("name", value.name);
        out_.field("type", value.class_name);
        out_.field("shape", tiled_name(value.shape));
        pair("", value.position);
        out_.field("width", value.size.width);
        out_.field("height", value.size.height);
        out_.field("rotation", value.rotation);
        if (value.opacity != 1) out_.field("opacity", value.opacity);
        if (!value.gid.empty()) out_.field("gid", value.gid.bits);
        out_.flag("visible", value.visible);
        if (value.shape == Shape::polygon || value.shape == Shape::polyline)
            out_.key(tiled_name(value.shape)).list([&] {
                for (const PointF point : value.points)
                    out_.point(point);
            });
        if (value.shape == Shape::text) text(*value.text);
        if (parts_.object_fields) parts_.object_fields(value);
        properties(value.properties);
    }

    void text(const Text& value) {
        const Text plain;
        out_.field("text", value.content);
        if (value.font_family != plain.font_family) out_.field("fontfamily", value.font_family);
        if (value.pixel_size != plain.pixel_size) out_.field("pixelsize", value.pixel_size);
        if (value.colour != plain.colour) colour("color", value.colour);
        for (const auto& [name, style] :
             {std::pair("wrap", &Text::wrap), std::pair("bold", &Text::bold), std::pair("italic", &Text::italic),
              std::pair("underline", &Text::underline), std::pair("strikeout", &Text::strikeout),
              std::pair("kerning", &Text::kerning)})
            if (value.*style != plain.*style) out_.flag(name, value.*style);
        if (value.horizontal != plain.horizontal) out_.field("halign", tiled_name(value.horizontal));
        if (value.vertical != plain.vertical) out_.field("valign", tiled_name(value.vertical));
    }

    TableWriter& out_;
    const PreparedMap& prepared_;
    const MapTableParts& parts_;
};

} // namespace

void write_map_fields(TableWriter& out, const PreparedMap& prepared, const MapTableParts& parts) {
    MapTable(out, prepared, parts).map_fields(prepared.map);
}

} // namespace gulch::engines
