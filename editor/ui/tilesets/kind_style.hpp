#pragma once

#include "core/level/kinds.hpp"
#include "editor/ui/workbench.hpp"

#include <string_view>
#include <vector>

namespace gulch::ui {

// How a kind looks wherever it is shown. The glyph tells kinds apart without their colours.
struct KindStyle {
    std::string_view title;
    std::string_view glyph;
    Colour tint;
};
KindStyle style_of(Kind kind);

// The kinds that a tile can have in a mode, `none` last.
std::vector<Kind> tile_kinds(Mode mode);

// Tints a box on the screen, and puts the glyph on it if that is large enough to read.
void draw_kind(Kind kind, RectF screen);
// The kinds of the document's cells, over a view of its map.
void draw_kinds(Document& document, const CanvasPainter& view);

} // namespace gulch::ui
