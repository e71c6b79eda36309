#pragma once

#include "core/render/tile_renderer.hpp"

#include <span>
#include <vector>

namespace gulch {

// Places for a camera that crosses the drawn part of the map at 6 pixels across and 3 down a frame, and turns at its
// edges.
std::vector<Point> scroll_path(const Map& map, Size screen, int frames);

// Means for one frame.
struct ScrollTiming {
    double tiles_us = 0;
    double frame_us = 0;
};
// Renders a frame at each place, at 60 frames to the second of animation. The first frame is not counted.
ScrollTiming time_scrolling(const Map& map, Strategy strategy, Size screen, std::span<const Point> path);

} // namespace gulch
