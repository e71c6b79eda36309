#include "core/render/scroll_timing.hpp"

#include "core/render/aligned_image.hpp"
#include "core/render/placement.hpp"

#include <algorithm>
#include <chrono>
#include <cstdlib>

namespace gulch {
namespace {

Rect drawn_part(const Map& map) {
    Rect cells;
    for (const PlacedLayer& placed : placed_layers(map))
        if (const TileLayer* tiles = placed.layer->tiles(); tiles && placed.visible)
            cells = cells.united(tiles->cells.bounds());
    return cells.empty() ? pixel_bounds(map) : enclosing(Placement(map).pixel_bounds(cells));
}

// From the middle of the span to and fro. The camera keeps moving even over a map smaller than the screen.
int bounced(std::int64_t distance, int start, int length, int screen) {
    constexpr std::int64_t least_room = 96;
    const std::int64_t room = std::max<std::int64_t>(length - screen, least_room);
    const std::int64_t from_start = std::abs((distance + room * 3 / 2) % (2 * room) - room);
    return static_cast<int>(start + (length - screen - room) / 2 + from_start);
}

} // namespace

std::vector<Point> scroll_path(const Map& map, Size screen, int frames) {
    const Rect part = drawn_part(map);
    std::vector<Point> path;
    path.reserve(frames);
    for (std::int64_t frame = 0; frame < frames; ++frame)
        path.push_back({bounced(6 * frame, part.x, part.width, screen.width),
                        bounced(3 * frame, part.y, part.height, screen.height)});
    return path;
}

ScrollTiming time_scrolling(const Map& map, Strategy strategy, Size screen, std::span<const Point> path) {
    using Clock = std::chrono::steady_clock;
    if (path.size() < 2) return {};
    TileRenderer renderer(strategy);
    renderer.set_map(map);
    AlignedImage frame(screen);
    renderer.render(frame.view(), path.front());
    std::chrono::duration<double, std::micro> tiles{}, whole{};
    for (std::int64_t index = 1; index < std::ssize(path); ++index) {
        const Clock::time_point start = Clock::now();
        renderer.update(Rect::at(path[index], screen), index * 1000 / 60);
        tiles += Clock::now() - start;
        renderer.compose(frame.view());
        whole += Clock::now() - start;
    }
    const auto frames = static_cast<double>(path.size() - 1);
    return {tiles.count() / frames, whole.count() / frames};
}

} // namespace gulch
