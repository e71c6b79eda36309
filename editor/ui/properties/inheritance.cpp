#include "editor/ui/properties/inheritance.hpp"

#include "core/edit/custom_types.hpp"
#include "core/level/kinds.hpp"

#include <algorithm>

namespace gulch::ui {
namespace {

bool add_class(std::vector<Inherited>& sources, const Map& map, std::string_view name, std::string_view use) {
    const CustomType* type = find_class(map.home.project.get(), name, use);
    if (type) sources.push_back({"class", type->members});
    return type != nullptr;
}

// A kind that nothing else accounts for comes from `gulch.kinds`.
void add_kind(std::vector<Inherited>& sources, const Properties& own, const Properties& in_level) {
    const Property* kind = find_property(in_level, kind_property);
    const auto gives_kind = [](const Properties& properties) {
        return find_property(properties, kind_property) || find_property(properties, "gulch");
    };
    if (kind && !gives_kind(own) && std::ranges::none_of(sources, gives_kind, &Inherited::properties))
        sources.push_back({"kind list", {*kind}});
}

} // namespace

std::vector<Inherited> inherited_by(const Map& map) {
    std::vector<Inherited> sources;
    add_class(sources, map, map.class_name, "map");
    if (!map.home.project) return sources;
    Properties settings = map.home.project->properties;
    std::erase_if(settings, [](const Property& property) {
        return (property.name != "gulch" && !property.name.starts_with("gulch.")) || property.name == "gulch.start";
    });
    sources.push_back({"project", std::move(settings)});
    return sources;
}

std::vector<Inherited> inherited_by(const Map& map, const Map& level, const Layer& layer) {
    std::vector<Inherited> sources;
    add_class(sources, map, layer.class_name, "layer");
    if (const Layer* resolved = find_layer(level, layer.key)) add_kind(sources, layer.properties, resolved->properties);
    return sources;
}

std::vector<Inherited> inherited_by(const Map& map, const Map& level, const Object& object) {
    std::vector<Inherited> sources;
    if (object.object_template) sources.push_back({"template", object.object_template->object.properties});
    const Tile* tile = resolve(map, object.gid).tile();
    if (tile) sources.push_back({"tile", tile->properties});
    if (!add_class(sources, map, effective_class(map, object), "object") && tile)
        add_class(sources, map, tile->class_name, "tile");
    if (const Object* resolved = find_object(level, object.key))
        add_kind(sources, object.properties, effective_properties(level, *resolved));
    return sources;
}

std::vector<Inherited> inherited_by(const Map& map, const Tileset& tileset) {
    std::vector<Inherited> sources;
    add_class(sources, map, tileset.class_name, "tileset");
    return sources;
}

std::vector<Inherited> inherited_by(const Map& map, const Map& level, Gid tile) {
    std::vector<Inherited> sources;
    const Tile* own = resolve(map, tile).tile();
    if (own) add_class(sources, map, own->class_name, "tile");
    if (const Tile* resolved = resolve(level, tile).tile())
        add_kind(sources, own ? own->properties : Properties(), resolved->properties);
    return sources;
}

} // namespace gulch::ui
