#include "core/base/text.hpp"
#include "core/formats/format.hpp"
#include "core/formats/tiled/dependencies.hpp"
#include "core/formats/tiled/names.hpp"
#include "editor/cli/command.hpp"
#include "editor/cli/console.hpp"

#include <nlohmann/json.hpp>

#include <array>
#include <cstdint>
#include <string>

namespace gulch::cli {
namespace {

using Json = nlohmann::ordered_json;

std::string_view type_of(const Layer& layer) {
    constexpr std::array<std::string_view, 4> types{"tiles", "objects", "image", "group"};
    return types[layer.content.index()];
}

std::uint64_t filled_cells(const TileLayer& tiles) {
    std::uint64_t count = 0;
    tiles.cells.for_each_chunk([&](Rect, const CellGrid::Chunk& cells) {
        std::uint32_t in_chunk = 0;
        for (const Gid gid : cells)
            in_chunk += !gid.empty();
        count += in_chunk;
    });
    return count;
}

std::string name_of(const FileRef& file) {
    return file.written.empty() ? to_utf8(file.path) : file.written;
}

std::string value_of(const Property& property) {
    if (property.type == PropertyType::members) return count_of(property.children->size(), "member");
    if (property.type == PropertyType::list) return count_of(property.children->size(), "item");
    return property.type == PropertyType::file ? name_of(*property.file) : property.value;
}

std::string details_of(const MapTileset& entry) {
    if (entry.missing) return "missing: " + name_of(entry.file);
    const Tileset& tileset = *entry.tileset;
    const std::string tiles = count_of(static_cast<std::uint64_t>(tileset.tile_count()), "tile");
    return formatted("{}, {}",
                     tileset.is_collection()
                         ? "a collection of " + tiles
                         : formatted("{} of {}x{}", tiles, tileset.tile_size.width, tileset.tile_size.height),
                     entry.file.empty() ? "embedded" : "in " + name_of(entry.file));
}

std::string details_of(const Layer& layer) {
    if (const TileLayer* tiles = layer.tiles())
        return formatted("{}, {}", count_of(filled_cells(*tiles), "tile"), tiled_name(tiles->encoding));
    if (const ObjectGroup* group = layer.objects()) return count_of(group->objects->size(), "object");
    if (const GroupLayer* group = layer.group()) return "a group of " + count_of(group->layers.size(), "layer");
    const ImageRef& image = layer.image()->image;
    return image.empty() ? "no image" : image.file.empty() ? "an embedded image" : "the image " + name_of(image.file);
}

void print_heading(bool needed, std::string_view title) {
    if (needed) print_line(coloured(title, Tone::quiet));
}

void print_report(const Map& map, const Path& file) {
    const Rect bounds = cell_bounds(map);
    print_line(formatted("{}: {}, {}x{} cells of {}x{} pixels{}", to_utf8(file), tiled_name(map.orientation),
                         bounds.width, bounds.height, map.tile_size.width, map.tile_size.height,
                         map.infinite ? formatted(", infinite, from cell {}, {}", bounds.x, bounds.y) : ""));
    print_heading(!map.properties.empty(), "Properties");
    for (const Property& property : map.properties)
        print_line(formatted("  {}: {}", property.name, value_of(property)));
    print_heading(!map.tilesets.empty(), "Tilesets");
    for (const MapTileset& entry : map.tilesets)
        print_line(formatted("  {}: from gid {}, {}", entry.tileset->name, entry.first_gid, details_of(entry)));
    print_heading(!map.layers.empty(), "Layers, bottom first");
    for (const PlacedLayer& placed : placed_layers(map))
        print_line(formatted("{}{}: {}{}", std::string(2 + 2 * placed.depth, ' '), placed.layer->name,
                             details_of(*placed.layer), placed.layer->visible ? "" : ", hidden"));
}

Json to_json(const MapTileset& entry) {
    return {{"name", entry.tileset->name},
            {"first_gid", entry.first_gid},
            {"tiles", entry.tileset->tile_count()},
            {"file", entry.file.empty() ? Json() : Json(name_of(entry.file))}};
}

Json to_json(const Layer& layer) {
    Json json{{"name", layer.name}, {"type", type_of(layer)}, {"visible", layer.visible}};
    if (const TileLayer* tiles = layer.tiles())
        json.update({{"tiles", filled_cells(*tiles)}, {"encoding", tiled_name(tiles->encoding)}});
    if (const ObjectGroup* group = layer.objects()) json["objects"] = group->objects->size();
    if (const GroupLayer* group = layer.group()) {
        json["layers"] = Json::array();
        for (const Layer& child : group->layers)
            json["layers"].push_back(to_json(child));
    }
    return json;
}

Json to_json(const Map& map, const Path& file) {
    const Rect bounds = cell_bounds(map);
    Json json{{"map", to_utf8(file)},
              {"orientation", tiled_name(map.orientation)},
              {"infinite", map.infinite},
              {"x", bounds.x},
              {"y", bounds.y},
              {"width", bounds.width},
              {"height", bounds.height},
              {"tile_width", map.tile_size.width},
              {"tile_height", map.tile_size.height},
              {"properties", Json::object()},
              {"tilesets", Json::array()},
              {"layers", Json::array()},
              {"missing", Json::array()}};
    for (const Property& property : map.properties)
        json["properties"][property.name] = value_of(property);
    for (const MapTileset& entry : map.tilesets)
        json["tilesets"].push_back(to_json(entry));
    for (const Layer& layer : map.layers)
        json["layers"].push_back(to_json(layer));
    for (const Dependency& dependency : dependencies_of(map))
        if (dependency.missing) json["missing"].push_back(dependency.shown_name());
    return json;
}

Result<ExitStatus> run_info(const Arguments& arguments) {
    const Path file = arguments.path("MAP");
    GULCH_LET(loaded, load_map(file));
    print_warnings(loaded.warnings);
    if (arguments.has("--json"))
        print_line(to_json(loaded.map, file).dump(-1, ' ', false, Json::error_handler_t::replace));
    else
        print_report(loaded.map, file);
    return ExitStatus::done;
}

} // namespace

Command info_command() {
    return {
        .name = "info",
        .summary = "Load a whole map and describe its size, tilesets and layers",
        .parameters = {{.name = "MAP", .help = "The map to read", .required = true},
                       {.name = "--json", .help = "Print one JSON object"}},
        .examples = {"gulch info level.tmx", "gulch info level.tmx --json"},
        .run = run_info,
    };
}

} // namespace gulch::cli
