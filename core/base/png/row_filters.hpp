#pragma once

#include "core/base/colour.hpp"

#include <cstdint>
#include <span>

namespace gulch::png {

enum class Filter : std::uint8_t { none = 0, left = 1, paeth = 4 };

// Red, green, blue and alpha bytes, with straight alpha.
void store_straight(std::span<const Pixel> pixels, std::uint8_t* bytes);

// Writes each byte less its prediction. `above` is the row before, or null for Filter::left.
void store_differences(std::span<const std::uint8_t> row, const std::uint8_t* above, std::uint8_t* out);

} // namespace gulch::png
