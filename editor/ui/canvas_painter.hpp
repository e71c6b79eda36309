#pragma once

#include "core/edit/selection.hpp"
#include "core/render/placement.hpp"
#include "editor/ui/labels.hpp"
#include "editor/ui/theme.hpp"

#include <imgui.h>

#include <optional>
#include <span>
#include <string_view>

namespace gulch::ui {

// Draws on a view of a map, in map pixels and cells, for every orientation. What is off screen costs nothing.
struct CanvasPainter {
    const Map* map = nullptr; // As shown: a preview if there is one, with parallax in its layers' offsets.
    Placement placement;
    ImDrawList* list = nullptr;
    ImVec2 min; // The view's corners on screen.
    ImVec2 max;
    PointF origin; // Where map pixel (0, 0) is on screen.
    double zoom = 1;
    std::optional<PointF> pointer;        // In map pixels, while the mouse is over the view.
    PointF layer_offset;                  // Of the current layer, as shown.
    std::vector<Label>* labels = nullptr; // Where they wait to be drawn last. If null, each is drawn at once.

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
    // A minor one is left out where another label needs its place.
    void label(PointF pixel, std::string_view words, Colour tint = colour::text, ImVec2 anchor = {0, 1},
               bool is_minor = false) const;
};

} // namespace gulch::ui
