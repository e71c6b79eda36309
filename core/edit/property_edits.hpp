#pragma once

#include "core/map/object.hpp"

#include <string>
#include <string_view>

namespace gulch {

// With the type's plainest value: "", 0, false.
Property new_property(std::string name, PropertyType type);
// Keeps as much of the value as the new type can hold. File names start at `folder`.
void convert_property(Property& property, PropertyType type, const Path& folder);
// Replaces the one of that name, or adds it in order of name.
void put_property(Properties& properties, const Property& property);
// Does nothing if there is none called `from`.
void rename_property(Properties& properties, std::string_view from, std::string to);

// The object with its template's properties as its own. One whose template is missing stays as it is.
Object detached_from_template(Object object);

} // namespace gulch
