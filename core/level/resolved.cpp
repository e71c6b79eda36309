#include "core/level/resolved.hpp"

#include "core/base/text.hpp"
#include "core/level/classes.hpp"
#include "core/level/kind_lines.hpp"
#include "core/level/rule_map.hpp"

#include <algorithm>
#include <map>

namespace gulch {
namespace {

// Whatever inherits nothing stays shared with the map that it came from.
class Resolver {
public:
    explicit Resolver(const Map& map) : map_(map), classes_(map.home.project.get()) {}

    // Those of the project, then those of the map.
    Result<std::pair<Properties, Properties>> settings() {
        if (map_.home.project && map_.home.project->problem) return std::unexpected(*map_.home.project->problem);
        Properties shared = classes_.settings(), own = map_.properties;
        if (!shared.empty() && is_rule_map(map_)) shared.clear();
        spell(own, classes_.defaults(map_.class_name, "map"), map_.home.file);
        if (classes_.error()) return std::unexpected(*classes_.error());
        // A title screen or a menu says so with an empty mode.
        const Property* mode = find_property(own, mode_property);
        if (mode && trimmed(mode->value).empty() && find_property(shared, mode_property)) {
            remove_property(own, mode_property);
            shared.clear();
        }
        return std::pair(std::move(shared), std::move(own));
    }

    Result<Map> run() {
        GULCH_LET(both, settings());
        GULCH_LET(lines, read_kind_lines(both.first));
        GULCH_LET(own_lines, read_kind_lines(both.second));
        lines.append_range(own_lines);
        Map level = map_;
        level.properties = both.first.empty() ? std::move(both.second) : merged(std::move(both.first), both.second);
        for (MapTileset& entry : level.tilesets)
            spell(entry.tileset, entry.file.empty() ? map_.home.file : entry.file.path);
        for (Layer* layer : all_layers(level)) {
            spell(layer->properties, classes_.defaults(layer->class_name, "layer"), map_.home.file);
            if (layer->objects()) spell(*layer->objects(), map_.home.file, map_);
        }
        if (classes_.error()) return std::unexpected(*classes_.error());
        level.home.is_resolved = true;
        GULCH_TRY(apply_kind_lines(level, lines));
        remove_property(level.properties, kinds_property);
        // What was spelled out is no edit that the tileset's file lacks.
        for (MapTileset& entry : level.tilesets)
            if (entry.on_disk && is_as_on_disk(map_.tilesets[&entry - level.tilesets.data()]))
                entry.on_disk = entry.tileset;
        return level;
    }

private:
    static bool is_as_on_disk(const MapTileset& entry) { return entry.on_disk == entry.tileset; }

    bool inherits(const Properties& properties, const Properties& defaults) const {
        return !defaults.empty() || classes_.has_more_for(properties);
    }

    void spell(Properties& properties, const Properties& defaults, const Path& file) {
        if (inherits(properties, defaults)) properties = merged(defaults, classes_.spelled(properties, file));
    }

    void spell(Shared<Tileset>& tileset, const Path& file) {
        const Shared<Tileset> before = tileset;
        if (const Properties& defaults = classes_.defaults(before->class_name, "tileset");
            inherits(before->properties, defaults))
            spell(tileset.edit().properties, defaults, file);
        for (const auto& [id, tile] : before->tiles) {
            if (const Properties& defaults = classes_.defaults(tile->class_name, "tile");
                inherits(tile->properties, defaults))
                spell(tileset.edit().edit_tile(id).properties, defaults, file);
            if (!tile->collision || !tile->collision->objects()) continue;
            ObjectGroup shapes = *tile->collision->objects();
            spell(shapes, file, no_tiles_);
            if (!shapes.objects.same_as(tile->collision->objects()->objects))
                tileset.edit().edit_tile(id).collision->content = std::move(shapes);
        }
    }

    void spell(ObjectGroup& group, const Path& file, const Map& tiles) {
        const auto before = group.objects;
        for (std::size_t index = 0; index < before->size(); ++index) {
            const Object& object = *(*before)[index];
            const auto model = spelled_template(object);
            const Properties defaults = defaults_of(object, model.get(), resolve(tiles, object.gid).tile());
            if (model == object.object_template && !inherits(object.properties, defaults)) continue;
            Object& changed = group.objects.edit()[index].edit();
            changed.object_template = model;
            spell(changed.properties, defaults, file);
        }
    }

    // A class's defaults yield to the tile's and the template's properties.
    Properties defaults_of(const Object& object, const ObjectTemplate* model, const Tile* tile) {
        if (!model && !object.template_file->empty()) return {}; // Nothing says what the missing template holds.
        const bool by_tile = object.class_name.empty() && tile;
        if (by_tile && !classes_.defaults(tile->class_name, "tile").empty()) return {};
        Properties defaults = classes_.defaults(by_tile ? tile->class_name : object.class_name, "object");
        if (defaults.empty()) return defaults;
        const Properties of_tile = tile ? classes_.spelled(tile->properties, {}) : Properties{};
        std::erase_if(defaults, [&](const Property& member) {
            return find_property(of_tile, member.name) ||
                   (model && find_property(model->object.properties, member.name));
        });
        return defaults;
    }

    std::shared_ptr<const ObjectTemplate> spelled_template(const Object& object) {
        const std::shared_ptr<const ObjectTemplate>& model = object.object_template;
        if (!model || !classes_.has_more_for(model->object.properties)) return model;
        std::shared_ptr<ObjectTemplate>& known = templates_[model.get()];
        if (!known) {
            known = std::make_shared<ObjectTemplate>(*model);
            known->object.properties = classes_.spelled(model->object.properties, object.template_file->path);
        }
        return known;
    }

    const Map& map_;
    const Map no_tiles_;
    Classes classes_;
    std::map<const ObjectTemplate*, std::shared_ptr<ObjectTemplate>> templates_;
};

} // namespace

Result<Map> resolved(const Map& map) {
    if (map.home.is_resolved) return map;
    return Resolver(map).run().transform_error([&](const Error& error) { return located(error, map); });
}

Result<Properties> resolved_settings(const Map& map) {
    if (map.home.is_resolved) return map.properties;
    const auto both = Resolver(map).settings();
    if (!both) return std::unexpected(located(both.error(), map));
    return merged(both->first, both->second);
}

Error located(Error error, const Map& map) {
    if (error.line >= 0 || !map.home.project) return error;
    return {std::move(error.cause), map.home.project->file, -error.line};
}

} // namespace gulch
