#pragma once

#include "core/render/aligned_image.hpp"
#include "core/render/frames/coverage.hpp"
#include "core/render/scene/scene.hpp"
#include "core/render/tile_renderer.hpp"

#include <span>
#include <vector>

namespace gulch::render {

// Holds the picture of some layers around the camera. It moves and redraws in whole blocks, which are whole cache
// lines, so it is up to a block larger than the camera each way.
class TileBuffer {
public:
    TileBuffer(std::span<SceneLayer> layers, Strategy strategy) : layers_(layers), strategy_(strategy) {}

    // Takes the layers' next version, and notes what changed in them.
    void follow(std::span<SceneLayer> layers);
    // Notes the tiles that look different at the two times.
    void animate(std::int64_t from_ms, std::int64_t to_ms);
    // Draws what was noted and what the camera now uncovers. Returns the number of tiles drawn.
    int update(Rect camera, std::int64_t time_ms);

    int count_visible_tiles() const;
    TileBufferView view() const {
        return {pixels_, pieces_.empty() ? Point{} : pieces_[0].source.origin(), pieces_, redrawn_};
    }
    const Coverage& coverage() const { return coverage_; }

private:
    void resize(Size blocks);
    void move_to(Point origin);
    void scroll_pixels(Point by_blocks);
    void mark(Rect area);
    int redraw(Rect area, Point place, std::int64_t time_ms);
    template <class Visit>
    void split_at_wrap(Rect area, Visit&& visit) const;

    std::span<SceneLayer> layers_;
    Strategy strategy_;
    Rect camera_;
    Rect window_; // The part of the layers' picture that the buffer holds.
    Point wrap_;  // Where the window's top left corner lies in the buffer.
    AlignedImage storage_;
    ImageView pixels_;
    Coverage coverage_;
    BlockMask stale_; // By place in the window.
    std::vector<BufferPiece> pieces_;
    std::vector<BufferPiece> redrawn_;
};

} // namespace gulch::render
