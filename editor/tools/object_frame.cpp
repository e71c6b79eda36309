#include "editor/tools/object_frame.hpp"

#include "core/edit/objects.hpp"
#include "core/render/placement.hpp"

#include <algorithm>
#include <cmath>

namespace gulch::tools {
namespace {

double distance(PointF a, PointF b) {
    return std::hypot(a.x - b.x, a.y - b.y);
}

// How long a side of the box becomes when its end is dragged to `target`.
double stretched(double length, int side, double fixed, double target, bool from_middle) {
    return side == 0 ? length : std::max(1.0, (target - fixed) * side * (from_middle ? 2 : 1));
}

} // namespace

std::optional<ObjectFrame> ObjectFrame::around(const Map& map, std::span<const ObjectKey> objects) {
    const std::vector<PlacedObject> placed = editable_objects(map, objects);
    if (placed.empty()) return std::nullopt;
    ObjectFrame frame;
    frame.objects_.assign_range(objects);
    if (placed.size() == 1) {
        frame.axes_ = *placed.front().object;
        frame.offset_ = placed.front().offset;
        frame.box_ = object_box(map, frame.axes_);
    } else {
        frame.axes_.shape = Shape::text; // Text stands upright on every orientation.
        frame.box_ = bounds_of_objects(map, objects).moved(-Placement(map).to_pixels({}));
        frame.proportional_ =
            map.orientation == Orientation::isometric || map.orientation == Orientation::oblique ||
            std::ranges::any_of(placed, [](const PlacedObject& each) { return each.object->rotation != 0; });
    }
    if (frame.box_.width == 0 && frame.box_.height == 0) return std::nullopt;
    return frame;
}

PointF ObjectFrame::to_pixels(const Map& map, PointF local) const {
    return object_to_pixels(map, axes_, local) + offset_;
}

PointF ObjectFrame::at_side(Point side) const {
    return box_.centre() + PointF{side.x * box_.width / 2, side.y * box_.height / 2};
}

std::vector<PointF> ObjectFrame::corners(const Map& map) const {
    std::vector<PointF> pixels;
    for (const Point side : {Point{-1, -1}, {1, -1}, {1, 1}, {-1, 1}})
        pixels.push_back(to_pixels(map, at_side(side)));
    return pixels;
}

std::vector<ObjectFrame::Handle> ObjectFrame::handles(const Map& map, double reach) const {
    const PointF top = to_pixels(map, at_side({0, -1})), up = to_pixels(map, at_side({0, -1}) - PointF{0, 1}) - top;
    std::vector<Handle> all{{top + up * (5 * reach / distance(up, {})), {}}};
    for (const Point side : {Point{1, 1}, {-1, -1}, {1, -1}, {-1, 1}, {0, -1}, {1, 0}, {0, 1}, {-1, 0}}) {
        // A small object must keep room to be grabbed by.
        const double room = side.x == 0 ? box_.width : side.y == 0 ? box_.height : std::max(box_.width, box_.height);
        if (side == Point{1, 1} || room > (side.x * side.y == 0 ? 6 : 3) * reach)
            all.push_back({to_pixels(map, at_side(side)), side});
    }
    return all;
}

std::optional<ObjectFrame::Handle> ObjectFrame::handle_at(const Map& map, PointF pixel, double reach) const {
    const Handle nearest =
        std::ranges::min(handles(map, reach), {}, [&](const Handle& each) { return distance(each.pixel, pixel); });
    const double miss = distance(nearest.pixel, pixel);
    return miss <= 1.5 * reach && miss < distance(centre(map), pixel) ? std::optional(nearest) : std::nullopt;
}

void ObjectFrame::resize(Map& map, Point side, PointF pixel, const Pointer& keys, Snap snap) const {
    const PointF on_grid = Placement(map).to_pixels(snapped_position(map, pixel - offset_, snap));
    const PointF target = pixels_to_object(map, axes_, on_grid);
    const Point anchor = keys.shift ? Point{} : -side;
    const PointF fixed = at_side(anchor);
    SizeF size{stretched(box_.width, side.x, fixed.x, target.x, keys.shift),
               stretched(box_.height, side.y, fixed.y, target.y, keys.shift)};
    PointF factors{box_.width > 0 ? size.width / box_.width : 1, box_.height > 0 ? size.height / box_.height : 1};
    if (keys.ctrl || proportional_) {
        factors.x = factors.y = side.x == 0 ? factors.y : side.y == 0 ? factors.x : std::max(factors.x, factors.y);
        size = {box_.width * factors.x, box_.height * factors.y};
    }
    const RectF box =
        RectF::at(fixed - PointF{size.width * (anchor.x + 1) / 2, size.height * (anchor.y + 1) / 2}, size);
    const PointF about = to_pixels(map, fixed);
    change_objects(map, objects_, [&](Object& object, PointF offset) {
        if (object.key == axes_.key)
            resize_object(map, object, box);
        else
            scale_object(map, object, factors, about - offset);
    });
}

} // namespace gulch::tools
