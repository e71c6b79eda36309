#pragma once

#include "playtest/screen/screen.hpp"

#include <vector>

namespace gulch::play {

// A canyon's live regions, all at once. Rectangles are in the picture's pixels.
class WideView {
public:
    struct LiveRegion {
        int number = 0;
        RectF box;
    };

    // As large as fits in `room`. `screen` must have drawn this moment of a canyon.
    void draw(const Game& game, const Screen& screen, Size room);

    const Image& picture() const { return picture_; }
    const std::vector<LiveRegion>& regions() const { return regions_; }
    RectF camera() const { return camera_; }

private:
    SharedPlayable playable_;
    double zoom_ = 0;
    SpriteSet sprites_;
    Image picture_;
    std::vector<LiveRegion> regions_;
    RectF camera_;
};

} // namespace gulch::play
