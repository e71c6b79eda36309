#include "core/modes/platformer/proof/distances.hpp"

#include "core/modes/platformer/rules/terrain.hpp"

namespace gulch::platformer {

Distances::Distances(const Level& level)
    : level_(&level), pitch_(level.bounds.width + 2), distances_(pitch_ * (level.bounds.height + 2), -far) {
    const Rect bounds = level.bounds;
    const auto open_row = [&](int first, int last, int y) {
        std::ranges::fill(std::span(distances_).subspan(index_of({first, y}), last - first + 1), far);
    };
    for (const Strip& strip : level.terrain->strips()) {
        const int first = level.column_of(strip.left), last = level.column_of(strip.right - 1);
        const auto open = [&](Units top, Units bottom) {
            const int end = std::min(level.row_of(bottom - 1) + 1, bounds.bottom());
            for (int y = std::max(level.row_of(top), bounds.y); y < end; ++y)
                open_row(first, last, y);
        };
        Units top = level.top_of(bounds.y) - 1;
        for (const Span& solid : strip.solids)
            open(std::exchange(top, solid.bottom), solid.top);
        open(top, level.top_of(bounds.bottom()));
    }
    open_row(bounds.x, bounds.right() - 1, bounds.y); // It stands for the air above the map.
}

} // namespace gulch::platformer
