#include "core/render/animation.hpp"

namespace gulch {

ShownFrame frame_at(std::span<const AnimationFrame> animation, std::int64_t time_ms) {
    if (animation.size() < 2) return {};
    std::int64_t length = 0;
    bool stops = false;
    for (const AnimationFrame& frame : animation) {
        length += frame.duration_ms;
        stops = stops || frame.duration_ms <= 0;
    }
    std::int64_t start = stops ? 0 : time_ms - floor_mod(time_ms, length);
    for (std::size_t index = 0;; ++index) {
        const int duration = animation[index].duration_ms;
        const StillTime still{std::min(start, time_ms), duration <= 0 ? StillTime::never : start + duration};
        if (time_ms < still.until || duration <= 0) return {index, still};
        start += duration;
    }
}

TileId animated_tile(const Tileset& tileset, TileId id, std::int64_t time_ms) {
    const Tile* tile = tileset.find_tile(id);
    return tile && !tile->animation.empty() ? tile->animation[frame_at(tile->animation, time_ms).index].tile : id;
}

} // namespace gulch
