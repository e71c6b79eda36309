#pragma once

#include "editor/tools/state.hpp"

#include <optional>
#include <span>
#include <vector>

namespace gulch::tools {

// The box with handles around the selected objects: one object's own, or an upright one around several.
// Its pixels are the map's, layer offsets included.
class ObjectFrame {
public:
    struct Handle {
        PointF pixel;
        Point side; // -1, 0 or 1 on each axis. Both are 0 for the handle that rotates.

        bool rotates() const { return side == Point{}; }
    };

    // Nothing if there is nothing to resize or rotate.
    static std::optional<ObjectFrame> around(const Map& map, std::span<const ObjectKey> objects);

    std::vector<PointF> corners(const Map& map) const;
    PointF centre(const Map& map) const { return to_pixels(map, box_.centre()); }
    std::vector<Handle> handles(const Map& map, double reach) const;
    std::optional<Handle> handle_at(const Map& map, PointF pixel, double reach) const;

    // Takes a side or corner to the pixel. Ctrl keeps the proportions and Shift the middle, as in Tiled.
    void resize(Map& map, Point side, PointF pixel, const Pointer& keys, Snap snap) const;

private:
    PointF to_pixels(const Map& map, PointF local) const;
    PointF at_side(Point side) const;

    std::vector<ObjectKey> objects_;
    Object axes_; // The frame's place and rotation are this object's.
    PointF offset_;
    RectF box_;
    bool proportional_ = false;
};

} // namespace gulch::tools
