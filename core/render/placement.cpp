#include "core/render/placement.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

namespace gulch {
namespace {

constexpr std::array<Point, 8> side_steps{{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

std::array<PointF, 4> corners_of(RectF r) {
    return {{{r.x, r.y}, {r.right(), r.y}, {r.right(), r.bottom()}, {r.x, r.bottom()}}};
}

double distance(PointF a, PointF b) {
    return std::hypot(a.x - b.x, a.y - b.y);
}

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

Placement::Placement(const Map& map) : orientation_(map.orientation) {
    const Size tile{std::max(1, map.tile_size.width), std::max(1, map.tile_size.height)};
    tile_ = to_real(tile);
    across_ = {tile_.width, 0};
    down_ = {0, tile_.height};
    if (orientation_ == Orientation::isometric) {
        origin_ = {std::floor(map.size.height * tile_.width / 2), 0};
        across_ = {tile_.width / 2, tile_.height / 2};
        down_ = {-tile_.width / 2, tile_.height / 2};
    } else if (orientation_ == Orientation::oblique) {
        // A skew that flattens the grid to a line has no way back from pixels to cells.
        if (std::int64_t{map.skew.x} * map.skew.y == area(tile)) return;
        across_.y = map.skew.y;
        down_.x = map.skew.x;
    } else if (is_staggered()) {
        stagger_x_ = map.stagger_axis == StaggerAxis::x;
        stagger_even_ = map.stagger_index == StaggerIndex::even;
        tile_ = to_real(Size{std::max(2, tile.width & ~1), std::max(2, tile.height & ~1)});
        const double side = orientation_ == Orientation::hexagonal ? std::max(0, map.hex_side) : 0;
        const PointF flat = stagger_x_ ? PointF{side, 0} : PointF{0, side};
        slope_ = {std::trunc((tile_.width - flat.x) / 2), std::trunc((tile_.height - flat.y) / 2)};
        step_ = slope_ + flat;
    }
}

bool Placement::is_staggered() const {
    return orientation_ == Orientation::staggered || orientation_ == Orientation::hexagonal;
}

bool Placement::is_shifted(Point cell) const {
    return is_staggered() && ((stagger_x_ ? cell.x : cell.y) % 2 != 0) != stagger_even_;
}

PointF Placement::grid_to_pixels(PointF grid) const {
    return origin_ + across_ * grid.x + down_ * grid.y;
}

PointF Placement::pixels_to_grid(PointF pixel) const {
    const PointF p = pixel - origin_;
    const double determinant = across_.x * down_.y - across_.y * down_.x;
    return {(p.x * down_.y - p.y * down_.x) / determinant, (p.y * across_.x - p.x * across_.y) / determinant};
}

RectF Placement::cell_box(Point cell) const {
    if (is_staggered()) {
        const double shift = is_shifted(cell) ? 1 : 0;
        return RectF::at(stagger_x_ ? PointF{cell.x * step_.x, (2.0 * cell.y + shift) * step_.y}
                                    : PointF{(2.0 * cell.x + shift) * step_.x, cell.y * step_.y},
                         tile_);
    }
    const PointF foot = grid_to_pixels({static_cast<double>(cell.x), cell.y + 1.0});
    const double rise = orientation_ == Orientation::isometric ? tile_.height / 2 : tile_.height;
    // Isometric cells of odd width begin between two pixels.
    return RectF::at({std::ceil(foot.x), foot.y - rise}, tile_);
}

PointF Placement::cell_centre(Point cell) const {
    return is_staggered() ? cell_box(cell).centre() : grid_to_pixels(to_real(cell) + PointF{0.5, 0.5});
}

CellOutline Placement::cell_outline(Point cell) const {
    if (!is_staggered()) {
        const PointF first = grid_to_pixels(to_real(cell));
        return {{first, first + across_, first + across_ + down_, first + down_}};
    }
    const RectF box = cell_box(cell);
    const PointF mid = box.centre(), near = box.origin() + slope_, far = box.origin() + step_;
    const PointF top{mid.x, box.y}, right{box.right(), mid.y}, bottom{mid.x, box.bottom()}, left{box.x, mid.y};
    if (orientation_ == Orientation::staggered) return {{top, right, bottom, left}};
    if (stagger_x_) return {{{{near.x, top.y}, {far.x, top.y}, right, {far.x, bottom.y}, {near.x, bottom.y}, left}}, 6};
    return {{{top, {right.x, near.y}, {right.x, far.y}, bottom, {left.x, far.y}, {left.x, near.y}}}, 6};
}

Point Placement::cell_at(PointF pixel) const {
    return is_staggered() ? staggered_cell_at(pixel) : floored(pixels_to_grid(pixel));
}

Point Placement::staggered_cell_at(PointF pixel) const {
    // Worked out for staggered rows; staggered columns are the same with x and y swapped.
    const auto turned = [&]<class T>(BasicPoint<T> p) { return stagger_x_ ? BasicPoint<T>{p.y, p.x} : p; };
    const PointF p = turned(pixel), step = turned(step_), slope = turned(slope_);
    const auto cell_in_row = [&](int row) {
        const double shift = is_shifted({row, row}) ? step.x : 0;
        return turned(Point{floor_to_int((p.x - shift) / (2 * step.x)), row});
    };
    const int row = floor_to_int(p.y / step.y);
    const Point cell = cell_in_row(row);
    const PointF inside = p - turned(cell_box(cell).origin());
    const bool above_roof = inside.y * step.x < std::abs(inside.x - step.x) * slope.y;
    return above_roof ? cell_in_row(row - 1) : cell;
}

Rect Placement::cells_touching(RectF pixels) const {
    if (pixels.empty()) return {};
    if (is_staggered()) {
        const PointF pitch{step_.x * (stagger_x_ ? 1 : 2), step_.y * (stagger_x_ ? 2 : 1)};
        return enclosing(RectF::from_edges((pixels.x - tile_.width) / pitch.x, (pixels.y - tile_.height) / pitch.y,
                                           pixels.right() / pitch.x, pixels.bottom() / pitch.y));
    }
    if (orientation_ != Orientation::orthogonal) {
        // A box sticks out of its cell, but always holds the cell's bottom left corner.
        pixels = RectF::from_edges(pixels.x - tile_.width, pixels.y - tile_.height, pixels.right(),
                                   pixels.bottom() + tile_.height);
    }
    std::array<PointF, 4> corners = corners_of(pixels);
    for (PointF& corner : corners)
        corner = pixels_to_grid(corner);
    return enclosing(bounds_of(corners).grown(orientation_ == Orientation::orthogonal ? 0 : 1));
}

RectF Placement::pixel_bounds(Rect cells) const {
    if (cells.empty()) return {};
    const int right = cells.right() - 1, bottom = cells.bottom() - 1;
    RectF bounds;
    // On a staggered map the second row or column may stick out further than the first.
    for (const int x : {cells.x, std::min(cells.x + 1, right), right})
        for (const int y : {cells.y, std::min(cells.y + 1, bottom), bottom})
            bounds = bounds.united(cell_box({x, y}));
    if (orientation_ != Orientation::oblique) return bounds;
    std::array<PointF, 4> corners = corners_of(to_real(cells));
    for (PointF& corner : corners)
        corner = grid_to_pixels(corner);
    return bounds.united(bounds_of(corners));
}

// `half_steps` counts step_ along each axis; its two numbers are both odd or both even.
Point Placement::staggered_step(Point cell, Point half_steps) const {
    const int shift = is_shifted(cell) ? 1 : 0;
    return cell + (stagger_x_ ? Point{half_steps.x, floor_div(half_steps.y + shift, 2)}
                              : Point{floor_div(half_steps.x + shift, 2), half_steps.y});
}

Point Placement::neighbour(Point cell, Side side) const {
    const Point step = side_steps[std::to_underlying(side)];
    return is_staggered() ? staggered_step(cell, {step.x - step.y, step.x + step.y}) : cell + step;
}

std::vector<Point> Placement::edge_neighbours(Point cell) const {
    std::vector<Point> cells;
    for (const Side side : {Side::top, Side::right, Side::bottom, Side::left})
        cells.push_back(neighbour(cell, side));
    if (orientation_ == Orientation::hexagonal) {
        const Point along = stagger_x_ ? Point{0, 1} : Point{1, 0};
        cells.insert(cells.end(), {cell - along, cell + along});
    }
    return cells;
}

// The size of a cell in an Object's coordinates.
PointF Placement::object_units() const {
    return {orientation_ == Orientation::isometric ? tile_.height : tile_.width, tile_.height};
}

PointF Placement::to_pixels(PointF object_position) const {
    if (orientation_ == Orientation::orthogonal || is_staggered()) return object_position;
    return grid_to_pixels({object_position.x / object_units().x, object_position.y / object_units().y});
}

PointF Placement::from_pixels(PointF pixel) const {
    if (orientation_ == Orientation::orthogonal || is_staggered()) return pixel;
    const PointF grid = pixels_to_grid(pixel);
    return {grid.x * object_units().x, grid.y * object_units().y};
}

PointF Placement::snapped(PointF object_position) const {
    if (is_staggered()) {
        const CellOutline outline = cell_outline(cell_at(object_position));
        return *std::ranges::min_element(outline, {}, [&](PointF corner) { return distance(corner, object_position); });
    }
    const PointF unit = object_units();
    return {std::round(object_position.x / unit.x) * unit.x, std::round(object_position.y / unit.y) * unit.y};
}

Rect pixel_bounds(const Map& map) {
    return enclosing(Placement(map).pixel_bounds(cell_bounds(map)));
}

RectF bounds_of(std::span<const PointF> points) {
    if (points.empty()) return {};
    PointF low = points.front(), high = low;
    for (const PointF point : points) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
    return RectF::from_edges(low.x, low.y, high.x, high.y);
}

double distance_to_segment(PointF point, PointF from, PointF to) {
    const PointF along = to - from, p = point - from;
    const double length_squared = along.x * along.x + along.y * along.y;
    const double share = length_squared > 0 ? std::clamp((p.x * along.x + p.y * along.y) / length_squared, 0., 1.) : 0;
    const PointF away = p - along * share;
    return std::sqrt(away.x * away.x + away.y * away.y);
}

PointF rotated(PointF point, double degrees, PointF about) {
    if (degrees == 0) return point;
    const double radians = std::fmod(degrees, 360) * std::numbers::pi / 180;
    PointF unit{std::cos(radians), std::sin(radians)};
    if (std::fmod(degrees, 90) == 0) unit = {std::round(unit.x), std::round(unit.y)};
    const PointF p = point - about;
    return about + PointF{p.x * unit.x - p.y * unit.y, p.x * unit.y + p.y * unit.x};
}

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
