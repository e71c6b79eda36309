#pragma once

#include "core/map/tileset.hpp"
#include "editor/ui/workbench.hpp"

namespace gulch::ui {

// Draws part of an image so that it fills `screen`.
void draw_image(Editor& editor, const ImageRef& image, Rect part, RectF screen);
// Draws a tile in the middle of `screen`, as large as it fits. A cross stands for a missing image.
void draw_tile_picture(Editor& editor, const Tileset& tileset, TileId id, RectF screen);

inline ImVec2 top_left(RectF box) {
    return {static_cast<float>(box.x), static_cast<float>(box.y)};
}
inline ImVec2 bottom_right(RectF box) {
    return {static_cast<float>(box.right()), static_cast<float>(box.bottom())};
}
inline RectF box_between(ImVec2 min, ImVec2 max) {
    return RectF::from_edges(min.x, min.y, max.x, max.y);
}

} // namespace gulch::ui
