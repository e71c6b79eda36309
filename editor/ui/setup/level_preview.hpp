#pragma once

#include "editor/ui/texture.hpp"
#include "editor/ui/workbench.hpp"

#include <optional>

namespace gulch::ui {

// A map with its kinds and its verdict, before it goes into a document.
class LevelPreview {
public:
    explicit LevelPreview(const Map& map);

    void show(Map map) { trial_.stage({}, std::move(map)); }
    // Returns the cell that was clicked. The wheel zooms, and the right or middle button pans.
    std::optional<Point> draw(float height, bool picks_cells);
    void draw_verdict(Workbench& workbench);

private:
    void draw_picture(const CanvasPainter& view);

    Document trial_;
    Texture texture_;
    RectF drawn_pixels_;
};

} // namespace gulch::ui
