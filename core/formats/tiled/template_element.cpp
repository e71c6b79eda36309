#include "core/base/text.hpp"
#include "core/formats/tiled/elements.hpp"

#include <algorithm>

namespace gulch::tiled {
namespace {

// The origin of a tileset that no <tileset> of the map's file names.
const std::shared_ptr<const Node>& implied_by_template() {
    static const auto mark = std::make_shared<const Node>();
    return mark;
}

void read_template_tile(Reading& reading, ObjectTemplate& result) {
    Gid& gid = result.object.gid;
    if (gid.empty()) return;
    int first_gid = 1;
    if (Node* tileset = reading.root->child("tileset")) {
        NodeReader in(reading, *tileset);
        in.field("firstgid", first_gid, 1);
        in.field("source", result.tileset);
    }
    if (result.tileset.empty() || first_gid < 1 || std::cmp_less(gid.number(), first_gid))
        return reading.refuse(
            result.object.origin.line,
            formatted("gid {} is out of range: the template names no tileset file that holds it", gid.number()));
    gid = gid.with_number(gid.number() - first_gid + 1);
}

const MapTileset* find_tileset_file(const Map& map, const FileRef& file) {
    const auto found = std::ranges::find_if(map.tilesets, [&](const MapTileset& entry) {
        return file.path.empty() ? entry.file == file : entry.file.path == file.path;
    });
    return found == map.tilesets.end() ? nullptr : &*found;
}

bool awaits_tile(const Object& object) {
    return object.gid.empty() && object.object_template && !object.object_template->tileset.empty();
}

void add_implied_tileset(Reading& reading, Map& map, const Object& instance) {
    MapTileset entry{.first_gid = next_first_gid(map),
                     .file = instance.object_template->tileset,
                     .origin = {implied_by_template(), instance.origin.line}};
    if (!entry.file.path.empty()) entry.file.written.clear(); // It was written from the template's folder.
    open_tileset(reading, entry, map.tile_size);
    map.tilesets.push_back(std::move(entry));
}

} // namespace

std::shared_ptr<const ObjectTemplate> read_template(Reading& reading) {
    Node* node = reading.root->child("object");
    if (!node) {
        reading.refuse(reading.root->line, "the template holds no object");
        return nullptr;
    }
    if (const std::string_view other = node->value("template"); !other.empty()) {
        const bool itself = FileRef::parse(other, reading.folder).path == absolute_path(reading.file);
        reading.refuse(node->line,
                       itself ? "the template refers to itself" : "a template cannot refer to another template");
        return nullptr;
    }
    ObjectTemplate result{.object = read_object(reading, *node)};
    read_template_tile(reading, result);
    return std::make_shared<const ObjectTemplate>(std::move(result));
}

std::shared_ptr<const ObjectTemplate> open_template(Reading& reading, const FileRef& file, int line) {
    const auto [known, is_new] =
        reading.load.templates.try_emplace(file.path.empty() ? file.written : to_utf8(file.path));
    if (is_new && reading.reach(file, "template", line))
        read_document(reading.load, file.path, "template",
                      [&](Reading& inner) { known->second = read_template(inner); });
    return known->second;
}

void adopt_template_tiles(Reading& reading, Map& map) {
    for (Layer* layer : all_layers(map)) {
        ObjectGroup* group = layer->objects();
        for (std::size_t index = 0; group && index < group->objects->size(); ++index) {
            if (!awaits_tile(*(*group->objects)[index])) continue;
            Object& object = group->objects.edit()[index].edit();
            if (!find_tileset_file(map, object.object_template->tileset)) add_implied_tileset(reading, map, object);
            object.gid = template_gid(map, *object.object_template);
        }
    }
}

Gid template_gid(const Map& map, const ObjectTemplate& object_template) {
    const MapTileset* entry =
        object_template.tileset.empty() ? nullptr : find_tileset_file(map, object_template.tileset);
    const Gid gid = object_template.object.gid;
    return entry ? gid.with_number((gid.number() - 1 + entry->first_gid) & Gid::number_mask) : Gid{};
}

bool only_templates_use(const Map& map, const MapTileset& entry) {
    if (entry.origin.verbatim != implied_by_template() || entry.file.empty()) return false;
    const auto is_its = [&](Gid gid) { return gid.number() >= entry.first_gid && resolve(map, gid).owner == &entry; };
    bool inherited = false, stated = false;
    for (const PlacedLayer& placed : placed_layers(map)) {
        if (const TileLayer* tiles = placed.layer->tiles())
            tiles->cells.for_each_cell([&](Point, Gid gid) { stated = stated || is_its(gid); });
        if (const ObjectGroup* group = placed.layer->objects())
            for (const Shared<Object>& object : *group->objects)
                if (is_its(object->gid)) (write_object({.map = &map}, *object).find("gid") ? stated : inherited) = true;
    }
    return inherited && !stated;
}

} // namespace gulch::tiled
