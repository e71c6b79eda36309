#pragma once

#include "core/edit/selection.hpp"
#include "core/render/placement.hpp"
#include "editor/ui/theme.hpp"

#include <imgui.h>

#include <optional>
#include <span>
#include <string_view>

namespace gulch::ui {

// Draws on a view of a map, in map pixels and cells, for every orientation. What is off screen costs nothing.
struct CanvasPainter {
    const Map* map = nullptr; // As shown, so a preview if there is one.
    Placement placement;
    ImDrawList* list = nullptr;
    ImVec2 min; // The view's corners on screen.
    ImVec2 max;
    PointF origin; // Where map pixel (0, 0) is on screen.
    double zoom = 1;
    std::optional<PointF> pointer; // In map pixels, while the mouse is over the view.

    ImVec2 to_screen(PointF pixel) const;
    PointF to_map(ImVec2 screen) const;
    RectF visible_pixels() const;
    Rect visible_cells() const;
    // The same view for a layer with this offset.
    CanvasPainter shifted(PointF offset) const;

    void fill_cells(Rect cells, ImU32 fill) const;
    void fill_cells(const CellSelection& cells, ImU32 fill) const;
    void outline_cells(Rect cells, ImU32 stroke, float thickness = 1) const;
    void line(std::span<const PointF> pixels, ImU32 stroke, float thickness = 1, bool closed = false) const;
    // Text on a dark plate. `anchor` says which of its points lies on `pixel`: (0, 0) is top left, (1, 1) bottom right.
    void label(PointF pixel, std::string_view words, Colour tint = colour::text, ImVec2 anchor = {0, 1}) const;
};

} // namespace gulch::ui
