#pragma once

#include "editor/ui/workbench.hpp"

namespace gulch::ui {

// Among the editor's attachments: what the minimap draws under the tiles.
struct MinimapUnderlays {
    std::vector<std::function<void(Document&, const CanvasPainter&)>> all;
};

} // namespace gulch::ui
