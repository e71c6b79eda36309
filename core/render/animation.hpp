#pragma once

#include "core/map/tileset.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>

namespace gulch {

// A stretch of time, in milliseconds, in which a picture stays the same.
struct StillTime {
    static constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();

    std::int64_t from = -never;
    std::int64_t until = never;

    bool contains(std::int64_t time_ms) const { return time_ms >= from && time_ms < until; }
    void narrow(StillTime other) { *this = {std::max(from, other.from), std::min(until, other.until)}; }
};

struct ShownFrame {
    std::size_t index = 0;
    StillTime still;
};
// Animations start at time 0 and repeat. As in Tiled, one stops at a frame that has no duration.
ShownFrame frame_at(std::span<const AnimationFrame> animation, std::int64_t time_ms);
// The tile that stands in for `id` at that time.
TileId animated_tile(const Tileset& tileset, TileId id, std::int64_t time_ms);

} // namespace gulch
