#pragma once

#include "core/map/project.hpp"

#include <string>
#include <string_view>

// Inputs that offer a project's classes and enums. Each is true if its value changed.
namespace gulch::ui::fields {

// Any name can be typed. A list offers the classes that may be used as `use`.
bool class_name(std::string_view name, std::string& value, const Project* project, std::string_view use,
                std::string_view hint = {});
// One of its values, or any of its flags.
bool enum_value(std::string_view name, Property& property, const CustomType& type);

} // namespace gulch::ui::fields
