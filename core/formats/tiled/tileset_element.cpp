#include "core/base/text.hpp"
#include "core/formats/tiled/elements.hpp"
#include "core/map/limits.hpp"
#include "core/formats/tiled/shelf.hpp"

#include <algorithm>

namespace gulch::tiled {
namespace {

constexpr int max_gid = Gid::number_mask;

void grid_fields(auto& io, auto& tileset) {
    io.field("name", tileset.name, {}, Stated::usually);
    io.field("class", tileset.class_name);
    io.field("tilewidth", tileset.tile_size.width, 0, Stated::usually);
    io.field("tileheight", tileset.tile_size.height, 0, Stated::usually);
    io.field("spacing", tileset.spacing);
    io.field("margin", tileset.margin);
}

void count_fields(auto& io, auto&& tile_count, auto&& columns) {
    io.field("tilecount", tile_count, 0, Stated::usually);
    io.field("columns", columns, 0, Stated::usually);
}

void drawing_fields(auto& io, auto& tileset) {
    io.field("objectalignment", tileset.object_alignment);
    io.choice("tilerendersize", tileset.render_at_grid_size, "tile", "grid");
    io.choice("fillmode", tileset.preserve_aspect, "stretch", "preserve-aspect-fit");
}

void offset_fields(auto& io, auto& offset) {
    io.field("x", offset.x, 0, Stated::usually);
    io.field("y", offset.y, 0, Stated::usually);
}

void transformation_fields(auto& io, auto& allowed) {
    io.field("hflip", allowed.flip_horizontal, false, Stated::usually);
    io.field("vflip", allowed.flip_vertical, false, Stated::usually);
    io.field("rotate", allowed.rotate, false, Stated::usually);
    io.field("preferuntransformed", allowed.prefer_untransformed, false, Stated::usually);
}

void part_fields(auto& io, auto& part, Stated stated) {
    io.field("x", part.x, 0, stated);
    io.field("y", part.y, 0, stated);
    io.field("width", part.width, 0, stated);
    io.field("height", part.height, 0, stated);
}

void tile_fields(auto& io, auto& tile, const Tile& usual) {
    io.class_field(tile.class_name, usual.class_name);
    io.field("probability", tile.probability, usual.probability);
}

void frame_fields(auto& io, auto& frame) {
    io.field("tileid", frame.tile, 0, Stated::usually);
    io.field("duration", frame.duration_ms, 0, Stated::usually);
}

void read_animation(Reading& reading, Node& animation, Tile& tile) {
    animation.understood = true;
    for (Node& node : animation.children) {
        if (node.name != "frame") continue;
        NodeReader in(reading, node);
        AnimationFrame& frame = tile.animation.emplace_back(AnimationFrame{.origin = in.origin()});
        frame_fields(in, frame);
        in.limit("tileid", frame.tile, 0, max_gid);
        in.limit("duration", frame.duration_ms, 0, max_coordinate);
    }
}

// Before Tiled 0.10, some games kept an animation in properties, which Tiled still plays.
std::vector<AnimationFrame> animation_in(const Properties& properties) {
    std::vector<AnimationFrame> frames;
    while (true) {
        const Property* tile = find_property(properties, formatted("animation-frame{}", frames.size()));
        const Property* delay =
            tile ? find_property(properties, formatted("animation-delay{}", frames.size())) : nullptr;
        int id = 0, hundredths = 0;
        if (!delay || !parse(tile->value, id) || !parse(delay->value, hundredths)) return frames;
        frames.push_back({std::clamp(id, 0, max_gid), std::clamp(hundredths, 0, max_coordinate / 10) * 10});
    }
}

void read_tile(Reading& reading, Node& node, Tileset& tileset) {
    NodeReader in(reading, node);
    TileId id = 0;
    in.field("id", id, 0, Stated::always);
    in.limit("id", id, 0, max_gid - 1);
    // As in Tiled, a second entry for a tile adds to the first.
    Tile& tile = tileset.edit_tile(id);
    if (!tile.origin.verbatim) tile.origin = in.origin();
    Rect part;
    part_fields(in, part, Stated::unless_default);
    if (!part.empty()) tile.image_part = part;
    tile_fields(in, tile, {.class_name = tile.class_name, .probability = tile.probability});
    tile.properties.append_range(read_properties(reading, node));
    if (node.child("image")) tile.image = read_image(reading, node);
    if (Node* shapes = node.child("objectgroup")) tile.collision = read_layer(reading, *shapes);
    if (Node* animation = node.child("animation"))
        read_animation(reading, *animation, tile);
    else if (tile.animation.empty())
        tile.animation = animation_in(tile.properties);
}

void write_animation(const Writing& writing, NodeWriter& owner, const Tile& tile) {
    NodeWriter animation(writing, "animation", owner.old_child("animation"));
    const bool was_stated = animation.old() && (!tile.animation.empty() || !animation.old()->child("frame"));
    const bool implied =
        tile.animation == animation_in(tile.properties) && (tile.animation.empty() || !owner.is_fresh());
    if (implied && !was_stated) return;
    for (const AnimationFrame& frame : tile.animation) {
        NodeWriter out(writing, "frame", frame.origin);
        frame_fields(out, frame);
        animation.add(out.finish());
    }
    owner.add(animation.finish());
}

Node write_tile(const Writing& writing, TileId id, const Tile& tile, bool with_terrain) {
    NodeWriter out(writing, "tile", tile.origin);
    out.field("id", id, 0, Stated::always);
    const Rect part = tile.image_part.value_or(Rect{});
    part_fields(out, part,
                !tile.image_part   ? Stated::unless_default
                : out.had("width") ? Stated::usually
                                   : Stated::always);
    tile_fields(out, tile, {});
    if (!with_terrain) out.drop("terrain");
    write_properties(writing, out, tile.properties);
    write_image(writing, out, tile.image);
    if (tile.collision && tile.collision->objects()) out.add(write_layer(writing, *tile.collision));
    write_animation(writing, out, tile);
    return out.finish();
}

// A child such as <tileoffset>, which Tiled leaves out while it says nothing.
void write_setting(const Writing& writing, NodeWriter& owner, std::string_view name, const auto& value,
                   const auto& fields) {
    NodeWriter out(writing, name, owner.old_child(name));
    fields(out, value);
    Node node = out.finish();
    const bool unchanged = out.old() && std::ranges::equal(node.attributes, out.old()->attributes, {},
                                                           &Attribute::value, &Attribute::value);
    if (unchanged || value != std::remove_cvref_t<decltype(value)>{}) owner.add(std::move(node));
}

Node write_body(const Writing& writing, NodeWriter& out, const Tileset& tileset) {
    grid_fields(out, tileset);
    const bool measure = writing.plain || (out.is_fresh() && tileset.declared_tile_count == 0);
    count_fields(out, measure ? tileset.tile_count() : tileset.declared_tile_count,
                 measure ? tileset.columns() : tileset.declared_columns);
    drawing_fields(out, tileset);
    write_setting(writing, out, "tileoffset", tileset.tile_offset, offset_fields<NodeWriter, const Point>);
    write_setting(writing, out, "transformations", tileset.transformations,
                  transformation_fields<NodeWriter, const Transformations>);
    write_properties(writing, out, tileset.properties);
    write_image(writing, out, tileset.image);
    const bool as_terrains = keeps_terrains(writing, tileset);
    if (as_terrains) out.add_copy(*out.old_child("terraintypes"));
    for (const auto& [id, tile] : tileset.tiles) {
        Node node = write_tile(writing, id, *tile, as_terrains);
        const auto is_bare = [](const Node& entry) { return entry.attributes.size() == 1 && entry.children.empty(); };
        if (!is_bare(node) || tileset.is_collection() || (node.source && is_bare(*node.source)))
            out.add(std::move(node));
    }
    write_wang_sets(writing, out, tileset, as_terrains);
    return out.finish();
}

} // namespace

Tileset read_tileset(Reading& reading, Node& node) {
    NodeReader in(reading, node);
    Tileset tileset{.origin = in.origin()};
    grid_fields(in, tileset);
    in.limit("tilewidth", tileset.tile_size.width, 0, limits::tile_side);
    in.limit("tileheight", tileset.tile_size.height, 0, limits::tile_side);
    in.limit("spacing", tileset.spacing, 0, limits::tile_side);
    in.limit("margin", tileset.margin, 0, limits::tile_side);
    count_fields(in, tileset.declared_tile_count, tileset.declared_columns);
    in.limit("tilecount", tileset.declared_tile_count, -1, max_gid);
    drawing_fields(in, tileset);
    if (Node* offset = node.child("tileoffset")) {
        NodeReader inner(reading, *offset);
        offset_fields(inner, tileset.tile_offset);
        inner.limit("x", tileset.tile_offset.x, -limits::tile_side, limits::tile_side);
        inner.limit("y", tileset.tile_offset.y, -limits::tile_side, limits::tile_side);
    }
    if (Node* allowed = node.child("transformations")) {
        NodeReader inner(reading, *allowed);
        transformation_fields(inner, tileset.transformations);
    }
    tileset.properties = read_properties(reading, node);
    tileset.image = read_image(reading, node);
    for (Node& child : node.children)
        if (child.name == "tile") read_tile(reading, child, tileset);
    tileset.wang_sets = read_wang_sets(reading, node);
    return tileset;
}

void open_tileset(Reading& reading, MapTileset& entry, Size placeholder_tile_size) {
    if (const auto built_in = built_in_tileset(entry.file)) {
        entry.on_disk = entry.tileset = *built_in;
        return;
    }
    entry.missing = !reading.reach(entry.file, "tileset", entry.origin.line);
    if (entry.missing) {
        const Path name =
            entry.file.path.empty() ? path_from_utf8(replaced(entry.file.written, "\\", "/")) : entry.file.path;
        entry.tileset = Tileset{.name = to_utf8(name.stem()), .tile_size = placeholder_tile_size};
        return;
    }
    Load& load = reading.load;
    if (!load.shelf) return read_tileset_file(load, entry);
    const Shelf::TilesetFile& file = load.shelf->tilesets.get(entry.file.path, [&] {
        Load own{.shelf = load.shelf};
        read_tileset_file(own, entry);
        return Shelf::TilesetFile{entry.tileset, std::move(own.error), std::move(own.warnings)};
    });
    entry.on_disk = entry.tileset = file.tileset;
    load.error = file.error;
    for (const Error& warning : file.warnings)
        Reading{.load = load, .file = warning.file}.warn(warning.line, warning.cause);
}

void read_tileset_file(Load& load, MapTileset& entry) {
    read_document(load, entry.file.path, "tileset", [&](Reading& reading) {
        if (!reading.root->value("source").empty())
            reading.refuse(reading.root->line, "a tileset's file cannot refer to another one");
        entry.tileset = read_tileset(reading, *reading.root);
        entry.on_disk = entry.tileset;
    });
}

MapTileset read_map_tileset(Reading& reading, Node& node, Size map_tile_size) {
    NodeReader in(reading, node);
    MapTileset entry{.origin = in.origin()};
    int first_gid = 1;
    in.field("firstgid", first_gid, 1, Stated::usually);
    in.limit("firstgid", first_gid, 1, max_gid);
    entry.first_gid = static_cast<std::uint32_t>(first_gid);
    in.field("source", entry.file);
    if (entry.file.empty())
        entry.tileset = read_tileset(reading, node);
    else
        open_tileset(reading, entry, map_tile_size);
    return entry;
}

Node write_map_tileset(const Writing& writing, const MapTileset& entry) {
    const Node* place = writing.old(entry.origin, "tileset");
    const bool was_external = place && !place->value("source").empty();
    // A built-in tileset has no file to take edits, so the map holds it once it has any.
    const bool embedded = entry.file.empty() || built_in_tileset(entry.file).value_or(entry.tileset) != entry.tileset;
    const Node* old = embedded ? writing.old(entry.tileset->origin, "tileset") : was_external ? place : nullptr;
    NodeWriter out(writing, "tileset", old);
    out.field("firstgid", static_cast<int>(entry.first_gid), 1, old == place ? Stated::usually : Stated::always);
    out.field("source", embedded ? FileRef{} : entry.file);
    if (old != place) {
        out.drop("version");
        out.drop("tiledversion");
    }
    Node node = embedded ? write_body(writing, out, *entry.tileset) : out.finish();
    node.source = place;
    return node;
}

Node write_tileset_file(const Writing& writing, const Tileset& tileset) {
    NodeWriter out(writing, "tileset", tileset.origin);
    write_version(writing, out);
    if (out.old() && !out.old()->layout) out.drop("firstgid");
    return write_body(writing, out, tileset);
}

} // namespace gulch::tiled
