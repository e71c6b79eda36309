#pragma once

#include "core/map/object.hpp"

#include <cstdint>
#include <string_view>
#include <vector>

// The system's fonts, and Inter where they lack a character. None is looked for until the first call. For any thread.
namespace gulch::render {

// An outline in pixels, with y down. Its points may be moved freely.
struct Glyph {
    std::vector<PointF> points;
    std::vector<std::uint8_t> tags;          // FreeType's, one for each point.
    std::vector<std::uint16_t> contour_ends; // Indices of points.

    static Glyph box(RectF area);
    Rect bounds() const;
    // How much it covers of each pixel of `area`, row by row.
    std::vector<std::uint8_t> coverage(Rect area) const;
};

// One line, joined and ordered as its scripts need, from (0, 0) on the baseline.
struct ShapedLine {
    std::vector<Glyph> glyphs;
    std::vector<double> advances; // For each character. Of those that are drawn as one, the first has it all.
    double width = 0;
    double ascent = 0;
    double descent = 0;
};

// Only the font of `style` matters. A character that no font has is a box.
ShapedLine shape_line(std::u32string_view characters, const Text& style);
bool any_font_has(char32_t character);

} // namespace gulch::render
