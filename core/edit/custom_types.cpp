#include "core/edit/custom_types.hpp"

#include "core/base/text.hpp"
#include "core/edit/property_edits.hpp"

#include <algorithm>
#include <ranges>
#include <set>

namespace gulch {
namespace {

const CustomType* type_of(const Project* project, const Property& property) {
    return project && !property.custom_type->empty() ? project->find_type(*property.custom_type) : nullptr;
}

void add_held_types(const Project& project, const Properties& properties, std::set<std::string_view>& held) {
    for (const Property& property : properties) {
        add_held_types(project, *property.children, held);
        const CustomType* type = type_of(&project, property);
        if (type && held.insert(type->name).second) add_held_types(project, type->members, held);
    }
}

std::optional<std::vector<std::size_t>> choices_in_number(const CustomType& type, std::int64_t number) {
    if (number < 0) return std::nullopt;
    if (!type.are_flags) {
        if (number >= std::ssize(type.values)) return std::nullopt;
        return std::vector{static_cast<std::size_t>(number)};
    }
    const std::size_t count = std::min(type.values.size(), max_flags);
    if (number >> count != 0) return std::nullopt;
    std::vector<std::size_t> choices;
    for (std::size_t index = 0; index < count; ++index)
        if ((number >> index & 1) != 0) choices.push_back(index);
    return choices;
}

// Null if it is not assigned.
const Property* stated_child(const Property& stated, const Property& shown, std::size_t index) {
    if (shown.type == PropertyType::list) return &(*stated.children)[index];
    return find_property(*stated.children, (*shown.children)[index].name);
}

} // namespace

const CustomType* find_class(const Project* project, std::string_view name, std::string_view use) {
    const CustomType* type = project && !name.empty() ? project->find_type(name) : nullptr;
    return type && !type->is_enum && std::ranges::contains(type->use_as, use) ? type : nullptr;
}

const CustomType* find_enum(const Project* project, const Property& property) {
    const CustomType* type = type_of(project, property);
    const bool fits = property.type == PropertyType::string || property.type == PropertyType::integer;
    return type && type->is_enum && fits ? type : nullptr;
}

std::optional<Colour> class_colour(const Map& map, const Object& object) {
    if (!map.home.project) return std::nullopt;
    const CustomType* type = find_class(map.home.project.get(), effective_class(map, object), "object");
    return type ? std::optional(type->colour) : std::nullopt;
}

bool holds_class(const Project& project, std::string_view outer, std::string_view inner) {
    std::set<std::string_view> held;
    add_held_types(project, {Property{.custom_type = std::string(outer)}}, held);
    return held.contains(inner);
}

Property new_property(std::string name, const CustomType& type) {
    Property property{.name = std::move(name), .type = PropertyType::members, .custom_type = type.name};
    if (type.is_enum)
        set_enum_choices(type, property, std::vector<std::size_t>(type.are_flags || type.values.empty() ? 0 : 1));
    return property;
}

void convert_property(Property& property, const CustomType& type) {
    Property converted = new_property(property.name, type);
    converted.origin = property.origin;
    if (!type.is_enum && property.type == PropertyType::members) converted.children = property.children;
    if (const auto choices = type.is_enum ? enum_choices(type, property) : std::nullopt)
        set_enum_choices(type, converted, *choices);
    property = std::move(converted);
}

std::optional<std::vector<std::size_t>> enum_choices(const CustomType& type, const Property& property) {
    if (property.type == PropertyType::integer)
        return choices_in_number(type, parse_integer(property.value).value_or(-1));
    std::vector<std::size_t> choices;
    const auto add = [&](std::string_view name) {
        choices.push_back(std::ranges::find(type.values, name) - type.values.begin());
    };
    if (!type.are_flags) add(property.value);
    for (const auto name : std::views::split(property.value, ','))
        if (type.are_flags && !name.empty()) add(std::string_view(name));
    if (std::ranges::contains(choices, type.values.size())) return std::nullopt;
    return choices;
}

void set_enum_choices(const CustomType& type, Property& property, std::span<const std::size_t> choices) {
    std::int64_t number = 0;
    std::string names;
    for (const std::size_t index : std::set(choices.begin(), choices.end())) {
        number |= type.are_flags ? std::int64_t{1} << std::min(index, max_flags) : static_cast<std::int64_t>(index);
        names += (names.empty() ? "" : ",") + type.values[index];
    }
    property.type = type.stored_as_number ? PropertyType::integer : PropertyType::string;
    property.value = type.stored_as_number ? std::to_string(number) : names;
}

Property& assign_member(Property& stated, const Property& shown, std::span<const std::size_t> trail,
                        const Project* project) {
    if (trail.empty()) return stated;
    const Property& next = (*shown.children)[trail.front()];
    if (!stated_child(stated, shown, trail.front())) {
        const CustomType* type = type_of(project, shown);
        const Property* declared = type ? find_property(type->members, next.name) : nullptr;
        put_property(stated.children.edit(), declared ? *declared : next);
    }
    Property& child = stated.children.edit()[stated_child(stated, shown, trail.front()) - stated.children->data()];
    return assign_member(child, next, trail.subspan(1), project);
}

bool is_assigned(const Property& stated, const Property& shown, std::span<const std::size_t> trail) {
    if (trail.empty()) return true;
    const Property* child = stated_child(stated, shown, trail.front());
    return child && is_assigned(*child, (*shown.children)[trail.front()], trail.subspan(1));
}

} // namespace gulch
