#pragma once

#include "editor/ui/theme.hpp"

#include <string>
#include <vector>

namespace gulch::ui {

// Text on a dark plate, where it would like to be on screen.
struct Label {
    std::string words;
    Colour tint;
    ImVec2 min;
    ImVec2 max;
    bool is_minor = false; // It is left out sooner than moved.
};

// In the view from `min` to `max`, and none over another. Later ones choose first, and the rest step aside.
void draw_labels(std::vector<Label> labels, ImVec2 min, ImVec2 max);

} // namespace gulch::ui
