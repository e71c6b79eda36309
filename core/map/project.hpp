#pragma once

#include "core/base/error.hpp"
#include "core/map/map.hpp"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace gulch {

// A class or an enum of Tiled's custom types.
struct CustomType {
    int id = 0; // It also finds the type's own JSON in the project's file, with all that Gulch does not know.
    std::string name;
    bool is_enum = false;

    // Of a class.
    Properties members; // With their defaults.
    Colour colour = rgb(0xA0A0A4);
    std::vector<std::string> use_as; // Tiled's words: "property", "map", "layer", "object", "tile"...

    // Of an enum.
    std::vector<std::string> values;
    bool stored_as_number = false;
    bool are_flags = false;

    friend bool operator==(const CustomType&, const CustomType&) = default;
};

// A .tiled-project file.
struct Project {
    Path file; // Absolute.
    std::vector<FileRef> folders;
    FileRef automapping_rules;
    Properties properties;
    std::vector<CustomType> types;
    std::string text;             // As it was read. Writing keeps whatever of it the fields above do not hold.
    std::optional<Error> problem; // Why it could not be read. Its maps can then be edited, but not checked.

    // Null if there is none of that name.
    const CustomType* find_type(std::string_view name) const {
        const auto found = std::ranges::find(types, name, &CustomType::name);
        return found == types.end() ? nullptr : &*found;
    }
    friend bool operator==(const Project&, const Project&) = default;
};

} // namespace gulch
