#include "core/formats/tiled/templates.hpp"

#include "core/base/text.hpp"
#include "core/edit/property_edits.hpp"
#include "core/edit/tilesets.hpp"
#include "core/formats/tiled/elements.hpp"

#include <simdutf.h>

#include <algorithm>
#include <array>

namespace gulch {
namespace {

using tiled::Attribute;
using tiled::Node;
using tiled::NodeWriter;
using tiled::Syntax;

Syntax syntax_of(const Path& file, const Origin& origin) {
    if (origin.verbatim) return tiled::node_of(origin)->syntax;
    return extension_of(file) == ".tj" || extension_of(file) == ".json" ? Syntax::json : Syntax::xml;
}

// Returns the first gid that it gives the tileset.
int write_tileset_reference(const tiled::Writing& writing, NodeWriter& root, const FileRef& tileset) {
    const Node* old = root.old_child("tileset");
    const auto first_gid = static_cast<int>(old ? parse_integer(old->value("firstgid")).value_or(1) : 1);
    NodeWriter out(writing, "tileset", old);
    out.field("firstgid", first_gid, 1, tiled::Stated::always);
    out.field("source", tileset);
    root.add(out.finish());
    return first_gid;
}

// A template has no place, unless its file gave it one.
void drop_place(Node& object) {
    std::erase_if(object.attributes, [&](const Attribute& attribute) {
        return (attribute.name == "x" || attribute.name == "y") &&
               !(object.source && object.source->find(attribute.name));
    });
}

// All that Gulch does not know stays.
Origin without_overrides(const Origin& origin) {
    if (!origin.verbatim) return origin;
    constexpr auto inherited = std::to_array<std::string_view>(
        {"name", "type", "class", "gid", "width", "height", "rotation", "opacity", "visible"});
    Node node = *tiled::node_of(origin);
    std::erase_if(node.attributes, [&](const Attribute& each) { return std::ranges::contains(inherited, each.name); });
    std::erase_if(node.children, [](const Node& child) { return child.understood; });
    node.typing = nullptr;
    return {std::make_shared<const Node>(std::move(node)), origin.line};
}

// Makes a tree that was written fit to be an origin, which outlives the nodes that it replaced.
void cut_loose(Node& node) {
    if (node.source) node.syntax = node.source->syntax;
    node.source = nullptr;
    for (Node& child : node.children)
        cut_loose(child);
}

bool states_more(const Node& node, const Node* old) {
    return !old || std::ranges::any_of(node.attributes, [&](const Attribute& each) { return !old->find(each.name); }) ||
           std::ranges::any_of(node.children, [&](const Node& child) { return !child.source; });
}

// What an instance overrides is what a file would state of it, so it is written out and read again.
Object following(tiled::Reading& reading, const Map& map, const Object& old) {
    Node stated = tiled::write_object({.folder = reading.folder, .map = &map}, old);
    if (!stated.find("template")) return detached_from_template(old);
    const bool has_new_overrides = states_more(stated, tiled::node_of(old.origin));
    cut_loose(stated);
    stated.set("template", to_utf8(old.template_file->path));
    reading.root = std::make_shared<Node>(std::move(stated));
    Object object = tiled::read_object(reading, *reading.root);
    object.key = old.key;
    object.position = old.position;
    object.template_file = old.template_file;
    object.properties = old.properties;
    // An override stays one, even while the template happens to have the same value.
    object.origin = has_new_overrides ? Origin{object.origin.verbatim, old.origin.line} : old.origin;
    return object;
}

} // namespace

Result<LoadedTemplate> load_template(const Path& file) {
    tiled::Load load;
    LoadedTemplate loaded{.file = absolute_path(file)};
    read_document(load, file, "template", [&](tiled::Reading& reading) {
        loaded.content = tiled::read_template(reading);
        loaded.origin = {reading.root, reading.root->line};
        if (!loaded.content || loaded.content->tileset.empty() || load.error) return;
        MapTileset entry{.file = loaded.content->tileset, .origin = {.line = loaded.content->object.origin.line}};
        if (!entry.file.path.empty()) entry.file.written.clear(); // It was written from the template's folder.
        tiled::open_tileset(reading, entry, {16, 16});
        loaded.tileset = std::move(entry);
    });
    if (load.error) return std::unexpected(*load.error);
    loaded.warnings = std::move(load.warnings);
    return loaded;
}

Result<std::string> write_template(const ObjectTemplate& content, const Path& file, const Origin& origin) {
    tiled::Writing writing{.folder = absolute_path(file).parent_path(), .syntax = syntax_of(file, origin)};
    NodeWriter root(writing, "template", origin);
    Object object = content.object;
    if (!object.gid.empty())
        object.gid =
            object.gid.with_number(object.gid.number() - 1 + write_tileset_reference(writing, root, content.tileset));
    Node node = tiled::write_object(writing, object);
    drop_place(node);
    root.add(std::move(node));
    std::string bytes = print_document(writing, root.finish());
    if (!simdutf::validate_utf8(bytes.data(), bytes.size()))
        return fail("the name of a file that the template refers to is not UTF-8; rename it or its folder", file);
    return bytes;
}

Result<ObjectTemplate> template_from(const Map& map, const Object& object) {
    if (!object.template_file->empty() && !object.object_template)
        return fail("the object's own template is missing, so most of it is unknown", object.template_file->path);
    ObjectTemplate made{.object = detached_from_template(object)};
    made.object.id = 0;
    made.object.position = {};
    made.object.origin = {};
    if (object.gid.empty()) return made;
    const TileRef tile = resolve(map, object.gid);
    if (!tile.owner || tile.owner->file.empty() || (!tile.owner->on_disk && !tile.owner->missing))
        return fail("a template can only show a tile whose tileset has a file of its own: choose Tileset > Save as "
                    "TSX, and save the map");
    made.tileset = tile.owner->file.path.empty() ? tile.owner->file : FileRef::to(tile.owner->file.path);
    made.object.gid = object.gid.with_number(static_cast<std::uint32_t>(tile.id) + 1);
    return made;
}

Result<Object> instance_of(Map& map, const LoadedTemplate& source) {
    Object instance = as_instance(map, {}, FileRef::to(source.file), source.content);
    if (!source.tileset) return instance;
    if (source.tileset->missing) return fail("the template's tileset is missing", source.tileset->file.path);
    GULCH_LET(first_gid, add_tileset(map, *source.tileset));
    const Gid gid = source.content->object.gid;
    instance.gid = gid.with_number(gid.number() - 1 + first_gid);
    return instance;
}

Object as_instance(const Map& map, const Object& object, FileRef file, std::shared_ptr<const ObjectTemplate> content) {
    Object instance = content->object;
    instance.key = object.key;
    instance.id = object.id;
    instance.position = object.position;
    instance.gid = tiled::template_gid(map, *content);
    if (instance.gid.empty() && !content->object.gid.empty()) instance.gid = object.gid;
    instance.properties.clear();
    instance.template_file = std::move(file);
    instance.object_template = std::move(content);
    instance.origin = without_overrides(object.origin);
    return instance;
}

void follow_template(Map& map, const Path& file, const std::shared_ptr<const ObjectTemplate>& content) {
    tiled::Load load;
    load.templates[to_utf8(file)] = content;
    tiled::Reading reading{.load = load, .file = file};
    for (Layer* layer : all_layers(map)) {
        ObjectGroup* group = layer->objects();
        for (std::size_t index = 0; group && index < group->objects->size(); ++index) {
            const Shared<Object> old = (*group->objects)[index];
            if (old->template_file->path == file && old->object_template != content)
                group->objects.edit()[index] = following(reading, map, *old);
        }
    }
    tiled::adopt_template_tiles(reading, map);
}

} // namespace gulch
