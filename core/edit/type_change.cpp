#include "core/edit/type_change.hpp"

#include "core/base/text.hpp"
#include "core/edit/custom_types.hpp"
#include "core/edit/property_edits.hpp"

#include <algorithm>
#include <ranges>

namespace gulch {
namespace {

// What stays the same stays shared.
template <class T, class Change>
void change_shared(Shared<T>& shared, const Change& change) {
    T changed = *shared;
    change(changed);
    if (changed != *shared) shared = std::move(changed);
}

// In lines of "class:NAME=KIND".
std::string with_class_renamed(std::string_view rules, std::string_view from, std::string_view to) {
    std::string result;
    for (const auto part : std::views::split(rules, '\n')) {
        std::string line{std::string_view(part)};
        const std::size_t colon = line.find(':'), equals = line.rfind('=');
        if (colon < equals && equals != std::string::npos && lowered(trimmed(line.substr(0, colon))) == "class" &&
            lowered(trimmed(line.substr(colon + 1, equals - colon - 1))) == lowered(from))
            line.replace(colon + 1, equals - colon - 1, to);
        result += line + '\n';
    }
    return result.substr(0, result.size() - 1);
}

} // namespace

TypeChange::TypeChange(std::shared_ptr<const Project> project, std::string_view name, CustomType changed)
    : project_(std::move(project)), from_(*project_->find_type(name)), to_(std::move(changed)) {}

TypeChange TypeChange::rename_member(const std::shared_ptr<const Project>& project, const CustomType& type,
                                     std::string from, std::string to) {
    TypeChange change(project, type.name, type);
    rename_property(change.to_.members, from, to);
    change.renamed_member_ = {std::move(from), std::move(to)};
    return change;
}

TypeChange TypeChange::remove_value(const std::shared_ptr<const Project>& project, const CustomType& type,
                                    std::size_t index) {
    TypeChange change(project, type.name, type);
    change.to_.values.erase(change.to_.values.begin() + static_cast<std::ptrdiff_t>(index));
    change.removed_value_ = index;
    return change;
}

void TypeChange::follow_value(Property& property) const {
    if (property.type != PropertyType::string && property.type != PropertyType::integer) return;
    std::optional<std::vector<std::size_t>> choices = enum_choices(from_, property);
    if (!choices) return;
    const bool is_lost = (removed_value_ && std::ranges::contains(*choices, *removed_value_)) ||
                         (!to_.are_flags && choices->size() != 1);
    if (is_lost) {
        // As a number, it would come to mean another value.
        CustomType as_text = from_;
        as_text.stored_as_number = false;
        return set_enum_choices(as_text, property, *choices);
    }
    for (std::size_t& index : *choices)
        if (removed_value_ && index > *removed_value_) --index;
    set_enum_choices(to_, property, *choices);
}

void TypeChange::follow_members(std::string_view class_name, Properties& properties) const {
    const CustomType* owner = class_name.empty() ? nullptr : project_->find_type(class_name);
    for (Property& property : properties) {
        // JSON does not name the types of members.
        const Property* declared = owner ? find_property(owner->members, property.name) : nullptr;
        const std::string type =
            property.custom_type->empty() && declared ? *declared->custom_type : *property.custom_type;
        if (!property.children->empty()) follow_members(type, property.children.edit());
        if (type == from_.name && from_.is_enum) follow_value(property);
        if (*property.custom_type == from_.name) property.custom_type = to_.name;
        const bool is_rules = property.name == "gulch.kinds" || (property.name == "kinds" && class_name == "gulch");
        if (is_rules && !from_.is_enum && from_.name != to_.name)
            property.value = with_class_renamed(property.value, from_.name, to_.name);
    }
    if (renamed_member_ && class_name == from_.name && !find_property(properties, renamed_member_->second))
        rename_property(properties, renamed_member_->first, renamed_member_->second);
}

void TypeChange::follow(std::string& class_name, Properties& properties) const {
    follow_members(class_name, properties);
    if (!from_.is_enum && class_name == from_.name) class_name = to_.name;
}

void TypeChange::apply(Project& project) const {
    for (CustomType& type : project.types) {
        if (type.name == from_.name) type = to_;
        follow_members({}, type.members);
    }
    follow_members({}, project.properties);
}

void TypeChange::apply(Object& object, std::string_view tile_class) const {
    if (object.class_name.empty()) return follow_members(tile_class, object.properties);
    follow(object.class_name, object.properties);
}

void TypeChange::apply(Layer& layer, const Map* map, Templates& templates) const {
    follow(layer.class_name, layer.properties);
    ObjectGroup* group = layer.objects();
    for (std::size_t index = 0; group && index < group->objects->size(); ++index) {
        const Shared<Object> old = (*group->objects)[index];
        const Tile* tile = map ? resolve(*map, old->gid).tile() : nullptr;
        const std::string_view tile_class = tile ? std::string_view(tile->class_name) : "";
        Object object = *old;
        apply(object, tile_class);
        if (old->object_template) {
            auto& followed = templates[old->object_template.get()];
            if (!followed) {
                ObjectTemplate content = *old->object_template;
                apply(content.object, tile_class);
                followed = content.object == old->object_template->object
                               ? old->object_template
                               : std::make_shared<const ObjectTemplate>(content);
            }
            object.object_template = followed;
        }
        if (object != *old) group->objects.edit()[index] = std::move(object);
    }
}

void TypeChange::apply(Shared<Tileset>& tileset) const {
    Templates templates;
    change_shared(tileset, [&](Tileset& changed) {
        follow(changed.class_name, changed.properties);
        for (auto& entry : changed.tiles) {
            change_shared(entry.second, [&](Tile& tile) {
                follow(tile.class_name, tile.properties);
                if (tile.collision) apply(*tile.collision, nullptr, templates);
            });
        }
        for (WangSet& set : changed.wang_sets) {
            follow(set.class_name, set.properties);
            for (WangColour& colour : set.colours)
                follow(colour.class_name, colour.properties);
        }
    });
}

void TypeChange::apply(Map& map) const {
    const Map before = map; // Keeps the old templates, whose addresses are keys.
    Templates templates;
    follow(map.class_name, map.properties);
    for (Layer* layer : all_layers(map))
        apply(*layer, &before, templates);
    for (MapTileset& entry : map.tilesets)
        apply(entry.tileset);
}

} // namespace gulch
