#include "core/edit/object_transforms.hpp"

#include "core/render/placement.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace gulch {
namespace {

PointF rounded(PointF point) {
    return {std::round(point.x), std::round(point.y)};
}

PointF scaled(PointF point, PointF factors) {
    return {point.x * factors.x, point.y * factors.y};
}

bool has_points(const Object& object) {
    return object.shape == Shape::polygon || object.shape == Shape::polyline;
}

void put_at(const Map& map, Object& object, PointF pixel) {
    object.position = tidied(Placement(map).from_pixels(pixel));
}

void stretch(const Map& map, Object& object, PointF factors) {
    for (PointF& point : object.points)
        point = tidied(scaled(point, factors));
    if (has_points(object) || object.shape == Shape::point || factors == PointF{1, 1}) return;
    const SizeF size = object_size(map, object);
    object.size = {tidied(size.width * factors.x), tidied(size.height * factors.y)};
}

void mirror(const Map& map, Object& object, bool sideways, PointF about) {
    const PointF factors = sideways ? PointF{-1, 1} : PointF{1, -1};
    const PointF middle = about + scaled(object_bounds(map, object).centre() - about, factors);
    // An isometric shape's own axes run diagonally, so the mirror swaps them.
    const bool diagonal =
        map.orientation == Orientation::isometric && object.gid.empty() && object.shape != Shape::text;
    if (diagonal) std::swap(object.size.width, object.size.height);
    for (PointF& point : object.points)
        point = tidied(diagonal ? PointF{point.y, point.x} * factors.y : scaled(point, factors));
    if (!object.gid.empty()) object.gid.bits ^= sideways ? Gid::flip_horizontal : Gid::flip_vertical;
    object.rotation = tidied(-object.rotation);
    move_object(map, object, middle - object_bounds(map, object).centre());
}

} // namespace

PointF snapped(const Map& map, PointF position, Snap snap) {
    constexpr double parts = 4;
    const Placement placement(map);
    switch (snap) {
    case Snap::none: return tidied(position);
    case Snap::pixel: return tidied(rounded(position));
    case Snap::grid: return tidied(placement.snapped(position));
    case Snap::fine_grid: {
        const int width = map.orientation == Orientation::isometric ? map.tile_size.height : map.tile_size.width;
        const PointF step{width / parts, map.tile_size.height / parts};
        return tidied(scaled(rounded({position.x / step.x, position.y / step.y}), step));
    }
    }
    std::unreachable();
}

double tidied(double value) {
    constexpr double scale = 1e6;
    // Adding 0 turns -0 into 0.
    return std::round(std::clamp<double>(value, -max_coordinate, max_coordinate) * scale) / scale + 0.0;
}

PointF tidied(PointF point) {
    return {tidied(point.x), tidied(point.y)};
}

Object object_between(Shape shape, PointF corner, PointF opposite) {
    const RectF box = bounds_of(std::array{corner, opposite});
    return {.position = box.origin(), .size = {tidied(box.width), tidied(box.height)}, .shape = shape};
}

Object object_through(Shape shape, std::span<const PointF> positions) {
    Object object{.position = positions.front(), .shape = shape};
    for (const PointF position : positions)
        object.points.push_back(tidied(position - object.position));
    return object;
}

Object tile_object(const Map& map, Gid gid, PointF pixel) {
    Object object{.gid = gid};
    object.size = object_size(map, object);
    move_object(map, object, pixel - object_bounds(map, object).centre());
    return object;
}

void move_object(const Map& map, Object& object, PointF pixels) {
    if (pixels != PointF{}) put_at(map, object, Placement(map).to_pixels(object.position) + pixels);
}

void rotate_object(const Map& map, Object& object, double degrees, PointF about) {
    if (degrees == 0) return;
    put_at(map, object, rotated(Placement(map).to_pixels(object.position), degrees, about));
    if (object.shape != Shape::point) object.rotation = tidied(std::remainder(object.rotation + degrees, 360));
}

void resize_object(const Map& map, Object& object, RectF box) {
    const RectF old = object_box(map, object);
    if (box == old || object.shape == Shape::point) return;
    const PointF factors{old.width > 0 ? box.width / old.width : 1, old.height > 0 ? box.height / old.height : 1};
    put_at(map, object, object_to_pixels(map, object, box.origin() - scaled(old.origin(), factors)));
    if (has_points(object) || !object.gid.empty())
        stretch(map, object, factors);
    else
        object.size = {tidied(box.width), tidied(box.height)};
}

void scale_object(const Map& map, Object& object, PointF factors, PointF about) {
    put_at(map, object, about + scaled(Placement(map).to_pixels(object.position) - about, factors));
    stretch(map, object, factors);
}

void turn_object(const Map& map, Object& object, Turn turn, PointF about) {
    if (turn == Turn::clockwise || turn == Turn::anticlockwise)
        rotate_object(map, object, turn == Turn::clockwise ? 90 : -90, about);
    else
        mirror(map, object, turn == Turn::flip_horizontal, about);
}

void move_point(const Map& map, Object& object, std::size_t index, PointF pixel) {
    object.points[index] = tidied(pixels_to_object(map, object, pixel));
}

void insert_point(const Map& map, Object& object, std::size_t index, PointF pixel) {
    object.points.emplace(object.points.begin() + static_cast<std::ptrdiff_t>(index));
    move_point(map, object, index, pixel);
}

bool remove_points(Object& object, std::span<const std::size_t> indices) {
    std::vector<PointF> kept;
    for (std::size_t index = 0; index < object.points.size(); ++index)
        if (!std::ranges::contains(indices, index)) kept.push_back(object.points[index]);
    if (kept.size() < (object.shape == Shape::polygon ? 3U : 2U)) return false;
    object.points = std::move(kept);
    return true;
}

} // namespace gulch
