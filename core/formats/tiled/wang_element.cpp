#include "core/base/text.hpp"
#include "core/formats/tiled/elements.hpp"
#include "core/map/limits.hpp"

#include <algorithm>
#include <array>

namespace gulch::tiled {
namespace {

void set_fields(auto& io, auto& set, WangType usual_type) {
    io.field("name", set.name, {}, Stated::usually);
    io.field("class", set.class_name);
    io.field("type", set.type, usual_type, Stated::usually);
    io.field("tile", set.tile, -1, Stated::usually);
}

void colour_fields(auto& io, auto& colour, Colour usual) {
    io.field("name", colour.name, {}, Stated::usually);
    io.field("class", colour.class_name);
    io.field("color", colour.colour, usual, Stated::usually);
    io.field("tile", colour.tile, -1, Stated::usually);
    io.field("probability", colour.probability, 1, Stated::usually);
}

void tile_fields(auto& io, auto& id, auto& colours) {
    io.field("tileid", id, 0, Stated::always);
    io.field("wangid", colours, {}, Stated::always);
}

// Reads all colours of one name into the set, and returns how many it had before.
int read_colours(Reading& reading, Node& owner, std::string_view name, WangSet& set) {
    // Terrains had no colours.
    constexpr std::array palette{rgb(0xE5484D), rgb(0x46A758), rgb(0x3E63DD),
                                 rgb(0xF5A524), rgb(0x12A5B8), rgb(0xAB4ABA)};
    const auto before = static_cast<int>(set.colours.size());
    for (Node& node : owner.children) {
        if (node.name != name) continue;
        if (std::cmp_greater_equal(set.colours.size(), limits::wang_colours)) {
            reading.refuse(node.line,
                           formatted("a Wang set has more colours than the limit of {}", limits::wang_colours));
            break;
        }
        NodeReader in(reading, node);
        WangColour colour{.properties = read_properties(reading, node), .origin = in.origin()};
        colour_fields(in, colour, name == "terrain" ? palette[set.colours.size() % palette.size()] : Colour{});
        set.colours.push_back(std::move(colour));
    }
    return before;
}

// Before Tiled 1.5, edges and corners each had colours of their own, and flipped tiles were listed.
bool is_legacy(const Node& set) {
    return set.child("wangedgecolor") || set.child("wangcornercolor");
}

bool is_flipped(const Node& tile) {
    return std::ranges::any_of(std::array{"hflip", "vflip", "dflip"}, [&](std::string_view name) {
        bool flipped = false;
        return parse(tile.value(name), flipped) && flipped;
    });
}

WangSet read_set(Reading& reading, Node& node) {
    NodeReader in(reading, node);
    WangSet set{.properties = read_properties(reading, node), .origin = in.origin()};
    const bool edges = node.child("wangedgecolor"), corners = node.child("wangcornercolor");
    set_fields(in, set, edges == corners ? WangType::mixed : edges ? WangType::edge : WangType::corner);
    read_colours(reading, node, "wangcolor", set);
    std::array<int, 2> shift{read_colours(reading, node, "wangedgecolor", set),
                             read_colours(reading, node, "wangcornercolor", set)};
    if (!is_legacy(node)) shift = {};
    for (Node& child : node.children) {
        if (child.name != "wangtile") continue;
        NodeReader tile(reading, child);
        TileId id = 0;
        WangId colours{};
        tile_fields(tile, id, colours);
        tile.limit("tileid", id, 0, Gid::number_mask);
        for (std::size_t side = 0; side < colours.size(); ++side) {
            const int colour = colours[side] == 0 ? 0 : colours[side] + shift[side % 2];
            if (std::cmp_greater(colour, set.colours.size()))
                reading.refuse(child.line,
                               formatted("the Wang set {} has no colour {}", excerpt(set.name), colours[side]));
            colours[side] = static_cast<std::uint8_t>(colour);
        }
        if (!is_flipped(child)) set.tiles[id] = colours;
    }
    return set;
}

// From terrain="top left,top right,bottom left,bottom right", which counts from 0.
void add_terrain_tile(std::map<TileId, WangId>& tiles, TileId id, const Node& tile, std::size_t colour_count) {
    constexpr std::array<std::size_t, 4> sides{7, 1, 5, 3};
    const auto corners = split(tile.value("terrain"), ',');
    for (std::size_t corner = 0; corner < std::min(corners.size(), sides.size()); ++corner)
        if (int terrain = 0; parse(corners[corner], terrain) && terrain >= 0 && std::cmp_less(terrain, colour_count))
            tiles[id][sides[corner]] = static_cast<std::uint8_t>(terrain + 1);
}

WangSet read_terrain_types(Reading& reading, Node& node) {
    WangSet set{.name = "Terrains", .origin = NodeReader(reading, node).origin()};
    read_colours(reading, node, "terrain", set);
    return set;
}

// What `read` makes of a node that was read before, to tell whether the model has changed since.
WangSet read_again(const Node& node, WangSet (*read)(Reading&, Node&), const Writing& writing) {
    Load load;
    Reading reading{.load = load, .folder = writing.folder, .root = std::make_shared<Node>(node)};
    return read(reading, *reading.root);
}

Node write_set(const Writing& writing, const WangSet& set) {
    const Node* old = writing.old(set.origin, "wangset");
    const bool legacy = old && is_legacy(*old);
    NodeWriter out(writing, "wangset", old);
    set_fields(out, set, WangType::mixed);
    for (const WangColour& colour : set.colours) {
        NodeWriter entry(writing, "wangcolor", colour.origin);
        colour_fields(entry, colour, {});
        write_properties(writing, entry, colour.properties);
        out.add(entry.finish());
    }
    std::map<TileId, const Node*> old_tiles;
    for (const Node& child : old && !legacy ? std::span(old->children) : std::span<const Node>())
        if (TileId id = 0; child.name == "wangtile" && !is_flipped(child) && parse(child.value("tileid"), id))
            old_tiles[id] = &child;
    for (const auto& [id, colours] : set.tiles) {
        NodeWriter entry(writing, "wangtile", old_tiles[id]);
        tile_fields(entry, id, colours);
        out.add(entry.finish());
    }
    write_properties(writing, out, set.properties);
    return out.finish();
}

bool stays_in_xml(const Writing& writing, const Node* old) {
    return old && old->syntax == Syntax::xml && writing.syntax == Syntax::xml;
}

} // namespace

std::vector<WangSet> read_wang_sets(Reading& reading, Node& tileset) {
    std::vector<WangSet> sets;
    if (Node* terrains = tileset.child("terraintypes")) {
        WangSet& set = sets.emplace_back(read_terrain_types(reading, *terrains));
        for (const Node& tile : tileset.children)
            if (TileId id = 0; tile.name == "tile" && parse(tile.value("id"), id))
                add_terrain_tile(set.tiles, id, tile, set.colours.size());
    }
    if (Node* list = tileset.child("wangsets")) {
        list->understood = true;
        for (Node& node : list->children)
            if (node.name == "wangset") sets.push_back(read_set(reading, node));
    }
    return sets;
}

bool keeps_terrains(const Writing& writing, const Tileset& tileset) {
    const Node* old = writing.old(tileset.origin, "tileset");
    const Node* terrains = stays_in_xml(writing, old) ? old->child("terraintypes") : nullptr;
    if (!terrains || tileset.wang_sets.empty()) return false;
    WangSet stated = read_again(*terrains, read_terrain_types, writing);
    for (const auto& [id, tile] : tileset.tiles)
        if (const Node* node = writing.old(tile->origin, "tile"))
            add_terrain_tile(stated.tiles, id, *node, stated.colours.size());
    return stated == tileset.wang_sets.front();
}

void write_wang_sets(const Writing& writing, NodeWriter& owner, const Tileset& tileset, bool as_terrains) {
    const auto sets = std::span(tileset.wang_sets).subspan(as_terrains ? 1 : 0);
    NodeWriter out(writing, "wangsets", owner.old_child("wangsets"));
    if (sets.empty() && (!out.old() || out.old()->child("wangset"))) return;
    for (const WangSet& set : sets) {
        const Node* old = writing.old(set.origin, "wangset");
        if (stays_in_xml(writing, old) && is_legacy(*old) && read_again(*old, read_set, writing) == set)
            out.add_copy(*old);
        else
            out.add(write_set(writing, set));
    }
    owner.add(out.finish());
}

} // namespace gulch::tiled
