#pragma once

#include "editor/ui/canvas_painter.hpp"

namespace gulch::ui {

// In the editor's own font, whatever family the object names.
void draw_text_object(const CanvasPainter& view, const Object& object, float opacity);

} // namespace gulch::ui
