#include "core/level/oversights.hpp"

#include "core/base/edit_distance.hpp"
#include "core/base/text.hpp"
#include "core/modes/canyon/rules/pool.hpp"
#include "core/modes/platformer/rules/physics.hpp"

#include <algorithm>
#include <set>

namespace gulch {
namespace {

constexpr std::size_t most_slips = 2;
constexpr std::size_t most_properties_named = 8;

std::vector<std::string_view> names_in_the_rules() {
    std::vector names{mode_property, kind_property, canyon::lanes_property, canyon::ammo_property,
                      canyon::weight_property};
    for (const platformer::PhysicsProperty& figure : platformer::physics_properties)
        names.push_back(figure.name);
    return names;
}

std::set<std::string_view> names_in(const Map& map) {
    std::set<std::string_view> names;
    const auto add = [&](const Properties& properties) {
        for (const Property& property : properties)
            names.insert(property.name);
    };
    add(map.properties);
    for (const MapTileset& entry : map.tilesets)
        for (const auto& [id, tile] : entry.tileset->tiles)
            add(tile->properties);
    for (const PlacedLayer& placed : placed_layers(map)) {
        add(placed.layer->properties);
        if (!placed.layer->objects()) continue;
        for (const Shared<Object>& object : *placed.layer->objects()->objects) {
            add(object->properties);
            if (object->object_template) add(object->object_template->object.properties);
        }
    }
    return names;
}

std::vector<std::string> misspelt_properties(const Map& map) {
    const std::vector<std::string_view> known = names_in_the_rules();
    std::vector<std::string> sentences;
    for (const std::string_view name : names_in(map)) {
        const std::string plain = lowered(trimmed(name));
        const auto distance = [&](std::string_view other) { return edit_distance(plain, other); };
        const std::string_view nearest = std::ranges::min(known, {}, distance);
        if (name == nearest || distance(nearest) > most_slips) continue;
        sentences.push_back(formatted("The property \"{}\" was ignored. Did you mean {}?", name, nearest));
        if (sentences.size() == most_properties_named) break;
    }
    return sentences;
}

} // namespace

Result<std::vector<std::string>> oversights_in(const Map& map, Mode mode) {
    std::vector<std::string> sentences = misspelt_properties(map);
    GULCH_LET(marks, read_marks(map));
    std::erase_if(
        marks, [&](const Mark& mark) { return !mark.cells.empty() || settled(KindSet::of(mark.kind), mode).empty(); });
    if (marks.empty()) return sentences;
    sentences.push_back(formatted("No cell is marked by the {} {}{}: a line along the grid only touches its cells.",
                                  name_of(marks.front().kind), name_of(*find_object(map, marks.front().object)),
                                  marks.size() > 1 ? formatted(" or {} more", with_commas(marks.size() - 1)) : ""));
    return sentences;
}

} // namespace gulch
