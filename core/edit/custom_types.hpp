#pragma once

#include "core/map/project.hpp"

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Values of a project's classes and enums. A null project has no types.
namespace gulch {

inline constexpr std::size_t max_flags = 31;

// Null unless it is a class that may be used as that: "object", "tile"...
const CustomType* find_class(const Project* project, std::string_view name, std::string_view use);
// Null unless the property is of an enum.
const CustomType* find_enum(const Project* project, const Property& property);
// Of the object's class, or else its tile's.
std::optional<Colour> class_colour(const Map& map, const Object& object);
// Whether a value of class `outer` is or holds one of class `inner`, however deep.
bool holds_class(const Project& project, std::string_view outer, std::string_view inner);

// An enum's first value or no flag, or a class value with nothing assigned.
Property new_property(std::string name, const CustomType& type);
// Keeps a value that the enum has, and the members of a class value.
void convert_property(Property& property, const CustomType& type);
// Which of the enum's values the property holds, by index. Nothing if it holds any other.
std::optional<std::vector<std::size_t>> enum_choices(const CustomType& type, const Property& property);
// Stores them as the enum says. Without flags there must be one.
void set_enum_choices(const CustomType& type, Property& property, std::span<const std::size_t> choices);

// The part of `stated` that stands at `trail` in `shown`, which is `stated` with its classes' defaults. Members on the
// way are assigned if they were not.
Property& assign_member(Property& stated, const Property& shown, std::span<const std::size_t> trail,
                        const Project* project);
bool is_assigned(const Property& stated, const Property& shown, std::span<const std::size_t> trail);

} // namespace gulch
