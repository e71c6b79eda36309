#include "core/level/spelling_out.hpp"

#include "core/base/text.hpp"
#include "core/edit/tilesets.hpp"
#include "core/level/classes.hpp"
#include "core/level/kind_lines.hpp"
#include "core/level/resolved.hpp"

#include <algorithm>

namespace gulch {
namespace {

Properties with_template(const Object& object) {
    return object.object_template ? merged(object.object_template->object.properties, object.properties)
                                  : object.properties;
}

class Speller {
public:
    bool is_enough = true;

    // `own` gives the properties to change, and is called only if there is a change.
    template <class Own>
    void spell(const Properties& wanted, const Properties& present, const Own& own) {
        for (const Property& property : present)
            if (is_setting(property) && !find_property(wanted, property.name)) is_enough = false;
        for (const Property& property : wanted) {
            if (!is_setting(property) || find_property(wanted, property.name) != &property) continue;
            const Property* now = find_property(present, property.name);
            if (now && now->value == property.value && now->file->path == property.file->path) continue;
            set_property(own(), property.name, property.value, property.type);
            if (!property.file->empty() || !property.children->empty()) own() = merged(own(), {property});
        }
    }

    void spell(Shared<Tileset>& own, const Shared<Tileset>& wanted, const Shared<Tileset>& present) {
        if (wanted.same_as(present)) return;
        const Properties none;
        for (const auto& [id, tile] : wanted->tiles) {
            const Tile* now = present->find_tile(id);
            spell(tile->properties, now ? now->properties : none,
                  [&]() -> Properties& { return own.edit().edit_tile(id).properties; });
        }
        for (const auto& [id, tile] : present->tiles)
            if (!wanted->find_tile(id) && std::ranges::any_of(tile->properties, is_setting)) is_enough = false;
    }

    void spell(Layer& own, const Layer& wanted, const Layer& present) {
        spell(wanted.properties, present.properties, [&]() -> Properties& { return own.properties; });
        for (std::size_t index = 0; own.objects() && index < own.objects()->objects->size(); ++index) {
            const auto &goal = (*wanted.objects()->objects)[index], &now = (*present.objects()->objects)[index];
            if (goal.same_as(now)) continue;
            spell(with_template(*goal), with_template(*now),
                  [&]() -> Properties& { return own.objects()->objects.edit()[index].edit().properties; });
        }
    }
};

// The project's lines go before the map's own, which keeps the tilesets in their files.
Result<> take_kind_lines(Map& copy, const Map& map) {
    GULCH_LET(lines, read_kind_lines(Classes(map.home.project.get()).settings()));
    if (lines.empty()) return {};
    GULCH_LET(own, read_kind_lines(map.properties));
    lines.append_range(own);
    set_property(copy.properties, kinds_property, to_text(lines));
    return {};
}

Result<Moved> move(const Map& map, const std::shared_ptr<const Project>& project) {
    GULCH_LET(here, resolved(map));
    Moved moved{map};
    if (!find_property(here.properties, mode_property)) return moved;
    moved.map.home.project = project;
    GULCH_TRY(take_kind_lines(moved.map, map));
    GULCH_LET(there, resolved(moved.map));
    spell_out(moved.map, here, there);
    for (std::size_t index = 0; index < map.tilesets.size(); ++index)
        if (!moved.map.tilesets[index].tileset.same_as(map.tilesets[index].tileset)) embed_tileset(moved.map, index);
    if (moved.map != map)
        moved.warnings.push_back({"the copy lies outside the map's project, so the gulch.* properties that the map "
                                  "inherits are written into it"});
    GULCH_LET(now, resolved(moved.map));
    if (Map unused = moved.map; !spell_out(unused, here, now))
        moved.warnings.push_back({"the copy inherits other settings or kinds than the map, so its verdict may differ"});
    return moved;
}

} // namespace

bool spell_out(Map& map, const Map& wanted, const Map& present) {
    Speller speller;
    speller.spell(wanted.properties, present.properties, [&]() -> Properties& { return map.properties; });
    for (std::size_t index = 0; index < map.tilesets.size(); ++index)
        speller.spell(map.tilesets[index].tileset, wanted.tilesets[index].tileset, present.tilesets[index].tileset);
    const std::vector<Layer*> layers = all_layers(map);
    const std::vector<PlacedLayer> goals = placed_layers(wanted), nows = placed_layers(present);
    for (std::size_t index = 0; index < layers.size(); ++index)
        speller.spell(*layers[index], *goals[index].layer, *nows[index].layer);
    return speller.is_enough;
}

Moved moved_to(const Map& map, const std::shared_ptr<const Project>& project) {
    const std::shared_ptr<const Project>& own = map.home.project;
    if (own && project ? own->file == project->file : own == project) return {map};
    Result<Moved> moved = move(map, project);
    if (moved) return *std::move(moved);
    return {map, {{"the copy changes projects, and its verdict may differ: " + describe(moved.error())}}};
}

} // namespace gulch
