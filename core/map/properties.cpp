#include "core/map/properties.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

namespace gulch {
namespace {

Property& find_or_add(Properties& properties, std::string_view name) {
    if (const Property* found = find_property(properties, name)) return properties[found - properties.data()];
    const auto after = std::ranges::find_if(properties, [&](const Property& other) { return other.name > name; });
    return *properties.insert(after, Property{.name = std::string(name)});
}

} // namespace

const Property* find_property(const Properties& properties, std::string_view name) {
    for (const Property& property : properties | std::views::reverse)
        if (property.name == name) return &property;
    return nullptr;
}

void set_property(Properties& properties, std::string_view name, std::string value, PropertyType type) {
    Property& property = find_or_add(properties, name);
    if (property.type != type) property = Property{.name = property.name, .type = type, .origin = property.origin};
    property.value = std::move(value);
}

void remove_property(Properties& properties, std::string_view name) {
    std::erase_if(properties, [name = std::string(name)](const Property& property) { return property.name == name; });
}

Properties merged(Properties base, const Properties& overrides) {
    for (const Property& property : overrides)
        find_or_add(base, property.name) = property;
    return base;
}

std::string_view tiled_name(PropertyType type) {
    constexpr std::array<std::string_view, 9> names{"string", "int",    "float", "bool", "color",
                                                    "file",   "object", "class", "list"};
    return names[std::to_underlying(type)];
}

} // namespace gulch
