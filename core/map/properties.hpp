#pragma once

#include "core/map/file_ref.hpp"
#include "core/map/origin.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace gulch {

enum class PropertyType { string, integer, real, boolean, colour, file, object, members, list };

struct Property {
    std::string name; // Empty for an item of a list.
    PropertyType type = PropertyType::string;
    std::string value;              // As TMX spells it, so that no digit is lost. Unused for a file, members or list.
    FileRef file;                   // For PropertyType::file.
    std::vector<Property> children; // The members of a class value, or the items of a list.
    std::string custom_type;        // Tiled's `propertytype`.
    Origin origin;

    bool operator==(const Property&) const = default;
};

// In file order.
using Properties = std::vector<Property>;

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
