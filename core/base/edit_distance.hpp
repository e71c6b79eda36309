#pragma once

#include <cstddef>
#include <string_view>

namespace gulch {

// How many bytes must be added, dropped or replaced to turn one text into the other.
std::size_t edit_distance(std::string_view a, std::string_view b);

} // namespace gulch
