#include "core/level/setup/clues.hpp"

#include "core/base/text.hpp"
#include "core/level/classes.hpp"
#include "core/level/kinds.hpp"
#include "core/render/placement.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace gulch::setup {
namespace {

using Source = Clue::Source;

constexpr std::array<std::string_view, 6> source_words{"property", "class", "name", "shape", "layer", "tileset"};

// Games that predate Tiled's classes keep theirs in a property.
bool names_a_class(std::string_view property) {
    constexpr std::array<std::string_view, 6> endings{"cls", "class", "type", "kind", "tag", "collision"};
    return std::ranges::any_of(endings, [name = lowered(property)](auto ending) { return name.ends_with(ending); });
}

void add_clues(std::vector<Clue>& clues, const Properties& properties, Clues which) {
    for (const Property& property : properties) {
        if (is_setting(property)) continue;
        const std::string value = lowered(trimmed(property.value));
        const bool says_yes = value == "true" || value == "yes" || value == "1";
        if (!says_yes && !value.empty() && value != "false" && names_a_class(property.name))
            clues.push_back({Source::property, formatted("{}={}", property.name, property.value)});
        if (says_yes || (which == Clues::all && is_set(property))) clues.push_back({Source::property, property.name});
    }
}

void add_clue(std::vector<Clue>& clues, Source source, const std::string& text) {
    if (!text.empty()) clues.push_back({source, text});
}

void collect(const std::vector<Layer>& layers, const LayerClues& group, Clues which, std::vector<LayerClues>& all) {
    for (const Layer& layer : layers) {
        LayerClues own{&layer, {}, group.has_kind || has_kind(layer.properties)};
        add_clues(own.clues, layer.properties, which);
        add_clue(own.clues, Source::class_name, layer.class_name);
        add_clue(own.clues, Source::layer, layer.name);
        own.clues.append_range(group.clues);
        if (layer.group()) collect(layer.group()->layers, own, which, all);
        if (layer.tiles() || layer.objects()) all.push_back(std::move(own));
    }
}

} // namespace

std::string_view shape_of(const Tile& tile, Size size) {
    if (!tile.collision || !tile.collision->objects()) return {};
    const Map flat{.tile_size = size};
    std::string_view shape;
    for (const Shared<Object>& object : *tile.collision->objects()->objects) {
        if (object->shape == Shape::point) continue;
        const RectF box = object_bounds(flat, *object);
        if (box.bottom() > size.height / 3.0) return box_shape;
        shape = ledge_shape;
    }
    return shape;
}

bool is_set(const Property& property) {
    if (property.type == PropertyType::file) return !property.file->empty();
    constexpr std::array<std::string_view, 5> noes{"", "false", "no", "none", "off"};
    return !std::ranges::contains(noes, lowered(trimmed(property.value))) && parse_real(property.value) != 0.0;
}

std::string to_text(const Clue& clue) {
    return formatted("{}:{}", source_words[std::to_underlying(clue.source)], clue.text);
}

std::optional<Clue> parse_clue(std::string_view text) {
    const std::size_t colon = text.find(':');
    const auto word = std::ranges::find(source_words, text.substr(0, colon));
    if (colon == text.npos || word == source_words.end()) return std::nullopt;
    return Clue{static_cast<Source>(word - source_words.begin()), std::string(text.substr(colon + 1))};
}

std::string describe(const Clue& clue) {
    if (clue.source == Source::shape)
        return clue.text == ledge_shape ? "Tiles with a thin collision shape on top" : "Tiles with a collision shape";
    constexpr std::array<std::string_view, 6> labels{"Property", "Class", "Objects named", "", "Layer", "Tileset"};
    return formatted("{} \"{}\"", labels[std::to_underlying(clue.source)], clue.text);
}

std::vector<Clue> clues_of_tile(const Tileset& tileset, TileId id, Clues which) {
    std::vector<Clue> clues;
    if (const Tile* tile = tileset.find_tile(id)) {
        add_clues(clues, tile->properties, which);
        add_clue(clues, Source::class_name, tile->class_name);
        add_clue(clues, Source::shape, std::string(shape_of(*tile, tileset.source_of(id).area.size())));
    }
    add_clue(clues, Source::tileset, tileset.name);
    return clues;
}

std::vector<Clue> clues_of_object(const Object& object, Clues which) {
    std::vector<Clue> clues;
    add_clues(clues,
              object.object_template ? merged(object.object_template->object.properties, object.properties)
                                     : object.properties,
              which);
    add_clue(clues, Source::class_name, object.class_name);
    if (object.class_name.empty()) add_clue(clues, Source::object_name, object.name);
    return clues;
}

std::vector<LayerClues> clues_of_layers(const Map& map, Clues which) {
    std::vector<LayerClues> all;
    collect(map.layers, {}, which, all);
    return all;
}

std::map<Gid, std::uint64_t> tile_uses(const CellGrid& cells) {
    std::vector<std::uint64_t> low_numbers(1 << 13); // Where nearly every map's tiles are.
    std::map<Gid, std::uint64_t> uses;
    cells.for_each_chunk([&](Rect, const CellGrid::Chunk& chunk) {
        for (const Gid gid : chunk)
            ++(gid.number() < low_numbers.size() ? low_numbers[gid.number()] : uses[Gid{gid.number()}]);
    });
    for (std::uint32_t number = 1; number < low_numbers.size(); ++number)
        if (low_numbers[number] > 0) uses.emplace(Gid{number}, low_numbers[number]);
    return uses;
}

bool has_kind(const Properties& properties) {
    return find_property(properties, kind_property) != nullptr;
}

bool has_kind(const Map& map, const Object& object) {
    return has_kind(effective_properties(map, object));
}

std::vector<ObjectKey> objects_named_by_layer(const Map& map, const ObjectGroup& group) {
    const auto has_class = [&](const Shared<Object>& object) { return !effective_class(map, *object).empty(); };
    const bool mixed_bag = 2 * std::ranges::count_if(*group.objects, has_class) > std::ssize(*group.objects);
    std::vector<ObjectKey> keys;
    for (const Shared<Object>& object : *group.objects)
        if (!has_kind(map, *object) && !(mixed_bag && has_class(object))) keys.push_back(object->key);
    return keys;
}

void set_kind(Properties& properties, Kind kind) {
    set_property(properties, kind_property, std::string(name_of(kind)));
}

} // namespace gulch::setup
