#pragma once

#include "editor/modes/canyon/canyon_state.hpp"
#include "editor/ui/workbench.hpp"

#include <string_view>

// What the canyon's overlay and panels draw alike.
namespace gulch::ui {

inline constexpr const char* danger_action = "view.danger_cells";
inline constexpr const char* add_region_action = "map.add_region";
inline constexpr const char* region_grid_action = "map.regions_from_grid";

struct VerdictStyle {
    std::string_view glyph;
    Colour tint;
    std::string_view words;
};
VerdictStyle style_of(app::RegionVerdict verdict);

// Hatched, so that it does not rest on its colour.
void draw_pocket(const CanvasPainter& view, Rect cells);

// Draws what the map shows in `cells` at `place` in the view.
void draw_cells_at(Document& document, const CanvasPainter& view, Rect cells, Point place);
// Fills a region's place with the floor's pattern.
void draw_floor(Document& document, const CanvasPainter& view, Rect floor, Rect place);

} // namespace gulch::ui
