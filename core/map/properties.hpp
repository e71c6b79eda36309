#pragma once

#include "core/base/rare.hpp"
#include "core/map/file_ref.hpp"
#include "core/map/origin.hpp"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gulch {

enum class PropertyType { string, integer, real, boolean, colour, file, object, members, list };

// A map can have hundreds of thousands, so it is kept small.
struct Property {
    std::string name; // Empty for an item of a list.
    PropertyType type = PropertyType::string;
    std::string value;  // As TMX spells it, so that no digit is lost. Unused for a file, members or list.
    Rare<FileRef> file; // For PropertyType::file.
    Rare<std::vector<Property>> children; // The members of a class value, or the items of a list.
    Rare<std::string> custom_type;        // Tiled's `propertytype`.
    Origin origin;

    bool operator==(const Property&) const = default;
};

// In file order.
using Properties = std::vector<Property>;

// For changes that keep their number.
inline std::span<Property> children_to_edit(Property& property) {
    return property.children->empty() ? std::span<Property>() : property.children.edit();
}
// The last of that name, as in Tiled; null if there is none.
const Property* find_property(const Properties& properties, std::string_view name);
// Changes a property in place, or adds it in order of name as Tiled does.
void set_property(Properties& properties, std::string_view name, std::string value,
                  PropertyType type = PropertyType::string);
void remove_property(Properties& properties, std::string_view name);
// `base` with `overrides` laid over it.
Properties merged(Properties base, const Properties& overrides);

// Tiled's word for the type: "int", "color", "class"...
std::string_view tiled_name(PropertyType type);

} // namespace gulch
