#include "core/render/placement.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace gulch {
namespace {

// Tiles and text face the viewer; shapes lie on the grid.
bool stands_upright(const Object& object) {
    return !object.gid.empty() || object.shape == Shape::text;
}

bool has_points(const Object& object) {
    return object.gid.empty() && (object.shape == Shape::polygon || object.shape == Shape::polyline);
}

// Where an object's own origin and axes lie, in pixels.
struct ObjectFrame {
    PointF origin;
    PointF across{1, 0};
    PointF down{0, 1};

    ObjectFrame(const Map& map, const Object& object) {
        const Placement placement(map);
        origin = placement.to_pixels(object.position);
        // A whole cell's step is exact, where a single pixel's may not be.
        const double cell = std::max(1, map.tile_size.height);
        for (PointF* axis : {&across, &down}) {
            if (!stands_upright(object)) {
                const PointF step = placement.to_pixels(*axis * cell) - placement.to_pixels({});
                *axis = {step.x / cell, step.y / cell};
            }
            *axis = rotated(*axis, object.rotation);
        }
    }
    PointF to_pixels(PointF local) const { return origin + (across * local.x + down * local.y); }
};

constexpr int steps_in_a_quarter = 12;

// Clockwise from the right, once around and back to the start.
const auto unit_circle = [] {
    std::array<PointF, 4 * steps_in_a_quarter + 1> points;
    for (int step = 0; step < std::ssize(points); ++step)
        points[step] = rotated({1, 0}, 90.0 * step / steps_in_a_quarter);
    return points;
}();

// A box whose corners are quarter ellipses.
std::vector<PointF> rounded_box(RectF box, PointF radius) {
    const RectF centres =
        RectF::from_edges(box.x + radius.x, box.y + radius.y, box.right() - radius.x, box.bottom() - radius.y);
    std::vector<PointF> points;
    points.reserve(4 * (steps_in_a_quarter + 1));
    for (int quarter = 0; quarter < 4; ++quarter) {
        const PointF centre{quarter % 3 == 0 ? centres.right() : centres.x, quarter < 2 ? centres.bottom() : centres.y};
        for (int step = 0; step <= steps_in_a_quarter; ++step) {
            const PointF unit = unit_circle[quarter * steps_in_a_quarter + step];
            const PointF point = centre + PointF{unit.x * radius.x, unit.y * radius.y};
            if (points.empty() || point != points.back()) points.push_back(point);
        }
    }
    return points;
}

std::vector<PointF> local_outline(const Map& map, const Object& object) {
    if (has_points(object) && !object.points.empty()) return object.points;
    const RectF box = object_box(map, object);
    const double half_side = std::min(box.width, box.height) / 2;
    switch (object.gid.empty() ? object.shape : Shape::rectangle) {
    case Shape::point: return {PointF{}};
    case Shape::ellipse: return rounded_box(box, {box.width / 2, box.height / 2});
    case Shape::capsule: return rounded_box(box, {half_side, half_side});
    default: return {{box.x, box.y}, {box.right(), box.y}, {box.right(), box.bottom()}, {box.x, box.bottom()}};
    }
}

} // namespace

Size drawn_tile_size(const Map& map, TileRef tile) {
    const Size size = tile.owner ? tile.owner->tileset->source_of(tile.id).area.size() : Size{};
    return size.empty() ? Size{std::max(1, map.tile_size.width), std::max(1, map.tile_size.height)} : size;
}

SizeF object_size(const Map& map, const Object& object) {
    if (object.gid.empty() || (object.size.width != 0 && object.size.height != 0)) return object.size;
    const SizeF tile = to_real(drawn_tile_size(map, resolve(map, object.gid)));
    return {object.size.width != 0 ? object.size.width : tile.width,
            object.size.height != 0 ? object.size.height : tile.height};
}

PointF object_anchor(const Map& map, const Object& object) {
    if (object.gid.empty()) return {};
    const TileRef tile = resolve(map, object.gid);
    const Alignment alignment = tile.owner ? tile.owner->tileset->object_alignment : Alignment::unspecified;
    if (alignment == Alignment::unspecified) return {map.orientation == Orientation::isometric ? 0.5 : 0, 1};
    const int index = std::to_underlying(alignment) - std::to_underlying(Alignment::top_left);
    return to_real(Point{index % 3, index / 3}) * 0.5;
}

PointF object_to_pixels(const Map& map, const Object& object, PointF local) {
    return ObjectFrame(map, object).to_pixels(local);
}

PointF pixels_to_object(const Map& map, const Object& object, PointF pixel) {
    const Placement placement(map);
    const PointF anchor = placement.to_pixels(object.position);
    const PointF upright = rotated(pixel, -object.rotation, anchor);
    return stands_upright(object) ? upright - anchor : placement.from_pixels(upright) - object.position;
}

RectF object_box(const Map& map, const Object& object) {
    if (has_points(object)) return bounds_of(object.points);
    if (object.gid.empty()) return object.shape == Shape::point ? RectF{} : RectF::at({}, object.size);
    const SizeF size = object_size(map, object);
    const PointF anchor = object_anchor(map, object);
    const RectF box = RectF::at({-anchor.x * size.width, -anchor.y * size.height}, size);
    const TileRef tile = resolve(map, object.gid);
    const SizeF natural = to_real(drawn_tile_size(map, tile));
    if (!tile.owner) return box;
    const Point offset = tile.owner->tileset->tile_offset;
    return box.moved({offset.x * size.width / natural.width, offset.y * size.height / natural.height});
}

std::vector<PointF> object_outline(const Map& map, const Object& object) {
    std::vector<PointF> points = local_outline(map, object);
    const ObjectFrame frame(map, object);
    for (PointF& point : points)
        point = frame.to_pixels(point);
    return points;
}

RectF object_bounds(const Map& map, const Object& object) {
    if (object.gid.empty() && object.shape == Shape::ellipse) {
        // A slanted ellipse reaches a little past the corners of its outline.
        const PointF half{object.size.width / 2, object.size.height / 2};
        const PointF centre = object_to_pixels(map, object, half);
        const PointF a = object_to_pixels(map, object, {0, half.y}) - centre;
        const PointF b = object_to_pixels(map, object, {half.x, 0}) - centre;
        const PointF reach{std::hypot(a.x, b.x), std::hypot(a.y, b.y)};
        if (a.y != 0 && a.x != 0) return RectF::at(centre - reach, {2 * reach.x, 2 * reach.y});
    }
    return bounds_of(object_outline(map, object));
}

bool object_hit(const Map& map, const Object& object, PointF pixel, double reach) {
    const std::vector<PointF> points = object_outline(map, object);
    const bool open = has_points(object) && object.shape == Shape::polyline;
    bool inside = false;
    PointF from = open ? points.front() : points.back();
    for (const PointF to : points) {
        if (distance_to_segment(pixel, from, to) <= reach) return true;
        if ((from.y > pixel.y) != (to.y > pixel.y) &&
            pixel.x < from.x + (pixel.y - from.y) / (to.y - from.y) * (to.x - from.x))
            inside = !inside;
        from = to;
    }
    return inside && !open;
}

} // namespace gulch
