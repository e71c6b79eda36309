#pragma once

#include "core/render/pixels/figure.hpp"

#include <vector>

namespace gulch::render {

// In the font's units, x from the letter's left edge and y down from the baseline.
struct Glyph {
    std::vector<Line> lines;
    double advance = 0;
};
inline constexpr double font_units_per_em = 14;

// Latin with its common accents, and Russian. Any other character is a box.
Glyph glyph_of(char32_t character);

} // namespace gulch::render
