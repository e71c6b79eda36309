#pragma once

#include "core/render/pixels/target.hpp"
#include "core/render/text/fonts.hpp"

namespace gulch::render {

// A text object's glyphs in their places.
struct Lettering {
    std::vector<Glyph> glyphs;
    Colour colour;

    Rect bounds() const;
    void draw(const Target& target) const;
};

// In a box whose top left corner is (0, 0).
Lettering lay_out(const Text& text, SizeF box);

} // namespace gulch::render
