#include "core/level/classes.hpp"

#include "core/base/text.hpp"
#include "core/map/limits.hpp"

#include <algorithm>

namespace gulch {
namespace {

constexpr int most_members = 10'000; // In one value, at all depths.

// A member cannot be without a default, so an empty one stands for none.
bool is_blank_setting(const Property& property) {
    return is_setting(property) && property.value.empty() && property.file->empty() && property.children->empty();
}

bool is_settings_class(const Property& property) {
    return property.type == PropertyType::members && property.name == "gulch";
}

Property inherited(Property property) {
    property.origin = {.line = -std::abs(property.origin.line)};
    for (Property& child : children_to_edit(property))
        child = inherited(std::move(child));
    return property;
}

// JSON keeps only the value of a member.
void take_type(Property& value, const Property& member, const Path& folder) {
    if (value.custom_type->empty()) value.custom_type = member.custom_type;
    if (value.type == PropertyType::string && member.type == PropertyType::file)
        value.file = FileRef::parse(std::exchange(value.value, {}), folder);
    const bool is_text = member.type == PropertyType::file || member.type == PropertyType::colour;
    const bool is_number = member.type == PropertyType::real || member.type == PropertyType::object;
    if (value.type == PropertyType::string ? is_text : value.type == PropertyType::integer && is_number)
        value.type = member.type;
}

} // namespace

const CustomType* Classes::find(std::string_view name, std::string_view use) const {
    if (!project_ || name.empty()) return nullptr;
    const auto found = std::ranges::find_if(project_->types, [&](const CustomType& type) {
        return type.name == name && (type.is_enum ? use == "property" : std::ranges::contains(type.use_as, use));
    });
    return found == project_->types.end() ? nullptr : &*found;
}

bool Classes::has_more_for(const Properties& properties) const {
    return std::ranges::any_of(properties, [&](const Property& property) {
        if (is_settings_class(property)) return true;
        if (property.type == PropertyType::list) return has_more_for(*property.children);
        return (property.type == PropertyType::members || is_setting(property)) &&
               find(*property.custom_type, "property") != nullptr;
    });
}

void Classes::complete(Property& property, const Path& folder, int depth) {
    if (!error_ && (depth > limits::nesting || --members_left_ < 0))
        error_ = Error{formatted("a class value holds itself, is over {} deep or has over {} members", limits::nesting,
                                 with_commas(most_members)),
                       {},
                       property.origin.line};
    if (error_) return;
    if (const CustomType* type = find(*property.custom_type, "property");
        type && property.type == PropertyType::members) {
        for (Property& child : children_to_edit(property))
            if (const Property* member = find_property(type->members, child.name)) take_type(child, *member, folder);
        for (const Property& member : type->members)
            if (!find_property(*property.children, member.name)) property.children.edit().push_back(inherited(member));
        std::ranges::stable_sort(children_to_edit(property), {}, &Property::name);
    }
    for (Property& child : children_to_edit(property))
        complete(child, child.origin.line < 0 && project_ ? project_->file.parent_path() : folder, depth + 1);
}

// A kind or a mode may be picked from an enum that is stored as a number.
void Classes::name_choice(Property& property) const {
    const CustomType* type = find(*property.custom_type, "property");
    const std::int64_t index = parse_integer(property.value).value_or(-1);
    if (!type || !type->stored_as_number || type->are_flags || index < 0 || index >= std::ssize(type->values)) return;
    property = {.name = property.name, .value = type->values[index], .origin = property.origin};
}

Properties Classes::spelled(Properties properties, const Path& file) {
    Properties settings;
    for (Property& property : properties) {
        members_left_ = most_members;
        if (property.type == PropertyType::members || property.type == PropertyType::list)
            complete(property, file.parent_path(), 0);
        if (!is_settings_class(property)) continue;
        settings = *property.children;
        for (Property& member : settings)
            member.name.insert(0, "gulch.");
    }
    std::erase_if(settings, is_blank_setting);
    if (!settings.empty()) properties = merged(std::move(settings), properties);
    for (Property& property : properties)
        if (is_setting(property)) name_choice(property);
    return properties;
}

const Properties& Classes::defaults(std::string_view class_name, std::string_view use) {
    const CustomType* type = find(class_name, use);
    const auto [known, is_new] = defaults_.try_emplace(type);
    if (is_new && type) {
        known->second = spelled(*inherited({.children = type->members}).children, project_->file);
        std::erase_if(known->second, is_blank_setting);
    }
    return known->second;
}

Properties Classes::settings() {
    if (!project_) return {};
    Properties all = spelled(*inherited({.children = project_->properties}).children, project_->file);
    std::erase_if(all, [](const Property& property) { return !is_setting(property) || is_blank_setting(property); });
    return all;
}

} // namespace gulch
