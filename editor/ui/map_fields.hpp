#pragma once

#include "core/map/map.hpp"

#include <string_view>

namespace gulch::ui {

inline constexpr std::string_view orientation_titles[]{"Orthogonal", "Isometric", "Isometric, staggered", "Hexagonal",
                                                       "Oblique"};

// Each is a labelled row of a form, and true if its value changed.

// Tests call the two fields "LABEL width" and "LABEL height".
bool size_fields(std::string_view label, Size& size, int most);
bool orientation_field(Orientation& orientation);

} // namespace gulch::ui
