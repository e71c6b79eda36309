#pragma once

#include "core/render/page_cache.hpp"
#include "editor/ui/canvas_painter.hpp"
#include "editor/ui/texture.hpp"

#include <cstdint>
#include <vector>

namespace gulch::ui {

// A page cache's pages on the GPU.
class PageTextures {
public:
    // Uploads the pages that changed, and draws them all.
    void draw(const PageView& pages, const CanvasPainter& view);

private:
    struct Slot {
        Texture texture;
        std::uint64_t version = 0;
    };
    std::vector<Slot> slots_;
};

} // namespace gulch::ui
