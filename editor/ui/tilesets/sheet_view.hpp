#pragma once

#include "editor/ui/tilesets/tile_picture.hpp"

#include <optional>
#include <string_view>
#include <vector>

namespace gulch::ui {

// What a SheetView keeps between frames.
struct SheetState {
    double zoom = 0;       // 0 fits the view.
    double shown_zoom = 1; // As last drawn.
    PointF drag_start;     // In places.
    PointF drag_end;       // As of the last frame.
    std::optional<ImGuiMouseButton> held;

    void step_zoom(int steps);
};

// A tileset in a scrolling view, for one frame: a sheet as its image, a collection as rows of images. A place is a
// column and row there. While it lives, ImGui's current draw list is the view's.
class SheetView {
public:
    // Tests find the tiles' whole area by `name`. `size` is as for ImGui::BeginChild.
    SheetView(Editor& editor, const Tileset& tileset, SheetState& state, std::string_view name, ImVec2 size,
              bool fit_height = false);
    SheetView(const SheetView&) = delete;
    SheetView& operator=(const SheetView&) = delete;
    ~SheetView();

    std::optional<TileId> tile_at(Point place) const;
    std::optional<Point> place_of(TileId id) const;
    // On the screen.
    RectF box_of(Rect places) const;
    void outline(Rect places, Colour tint, float thickness = 2) const;
    // Scrolls to it, unless it is in view.
    void reveal(Point place) const;
    // Calls visit(TileId, RectF box).
    template <class Visit>
    void for_each_visible(Visit&& visit) const {
        for (int y = visible_.y; y < visible_.bottom(); ++y)
            for (int x = visible_.x; x < visible_.right(); ++x)
                if (const std::optional<TileId> id = tile_at({x, y})) visit(*id, box_of(unit_rect({x, y})));
    }

    // The mouse in places, while it is over the tiles or was pressed there.
    std::optional<PointF> pointer;
    std::optional<TileId> hovered;
    std::optional<ImGuiMouseButton> held; // Left or right, up to and with the frame of its release.
    bool pressed = false;                 // The button went down in this frame.
    bool released = false;
    // The places between the press and the pointer.
    Rect dragged() const;
    // Points along the mouse's move in this frame, close enough that a fast stroke leaves no gap.
    std::vector<PointF> trail() const;
    // The pixel of a sheet's image that is under the mouse.
    Point pointed_pixel() const;

private:
    SizeF lay_out(ImVec2 room, bool fit_height);
    void follow_mouse();
    void draw(Editor& editor, RectF all) const;
    PointF to_places(ImVec2 screen) const;

    const Tileset& tileset_;
    SheetState& state_;
    std::vector<TileId> collection_;
    Size grid_;
    PointF corner_; // Of the image, on the screen.
    double margin_ = 0;
    SizeF tile_;
    SizeF step_;
    Rect visible_;
    PointF trail_start_;
};

// What the last row of a dialog takes, with the gap above it.
float footer_height();
// Buttons that zoom a view out, to fit, and in.
void zoom_buttons(SheetState& state);

} // namespace gulch::ui
