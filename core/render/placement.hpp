#pragma once

// Where cells and objects land, for every orientation. "Pixels" are the map's picture at zoom 1. A layer's offset
// comes on top: add it to what you get, and take it from what you give.

#include "core/map/map.hpp"

#include <array>
#include <cstddef>
#include <span>
#include <vector>

namespace gulch {

// A cell's corners, clockwise.
struct CellOutline {
    std::array<PointF, 6> corners;
    std::size_t count = 4;

    const PointF* begin() const { return corners.data(); }
    const PointF* end() const { return corners.data() + count; }
};

// In the order of a WangId. On isometric and staggered maps `top` is the edge that faces up and right on screen.
enum class Side { top, top_right, right, bottom_right, bottom, bottom_left, left, top_left };

// A map's grid. Cheap to make and to copy, and it keeps no reference to the map.
class Placement {
public:
    explicit Placement(const Map& map);

    // The upright box around a cell. A tile stands on its bottom left corner.
    RectF cell_box(Point cell) const;
    PointF cell_centre(Point cell) const;
    CellOutline cell_outline(Point cell) const;
    // The cell whose outline holds the pixel. It may lie outside the map.
    Point cell_at(PointF pixel) const;
    // A rectangle that holds every cell whose box overlaps `pixels`; exactly those on an orthogonal map.
    Rect cells_touching(RectF pixels) const;
    // The box around the boxes of `cells`.
    RectF pixel_bounds(Rect cells) const;

    // The cell across an edge or a corner. A hexagonal map counts as staggered, as in Tiled's terrain brush.
    Point neighbour(Point cell, Side side) const;
    // The four cells, or six on a hexagonal map, that share an edge with it.
    std::vector<Point> edge_neighbours(Point cell) const;
    // Whether rows or columns alternate, so that a shape keeps its form only when moved by an even number of them.
    bool is_staggered() const;
    // Whether this cell's row or column is one of those pushed along by half a cell.
    bool is_shifted(Point cell) const;

    // Between an Object's coordinates and pixels. They differ on isometric and oblique maps.
    PointF to_pixels(PointF object_position) const;
    PointF from_pixels(PointF pixel) const;
    // The nearest corner of a cell, in an Object's coordinates.
    PointF snapped(PointF object_position) const;

    Orientation orientation() const { return orientation_; }
    friend bool operator==(const Placement&, const Placement&) = default;

private:
    PointF grid_to_pixels(PointF grid) const;
    PointF pixels_to_grid(PointF pixel) const;
    PointF object_units() const;
    Point staggered_cell_at(PointF pixel) const;
    Point staggered_step(Point cell, Point half_steps) const;

    Orientation orientation_;
    bool stagger_x_ = false;
    bool stagger_even_ = false;
    SizeF tile_;
    // Corner (x, y) of a grid that is not staggered is at origin_ + across_ * x + down_ * y.
    PointF origin_;
    PointF across_;
    PointF down_;
    PointF slope_; // Staggered: how far a cell's slanted edges reach along each axis.
    PointF step_;  // Staggered: from a cell to its neighbour down and to the right.
};

// The box around the map's cells: all of a finite map, or the tiles of an infinite one.
Rect pixel_bounds(const Map& map);
RectF bounds_of(std::span<const PointF> points);
double distance_to_segment(PointF point, PointF from, PointF to);
// Clockwise on screen. Quarter turns are exact.
PointF rotated(PointF point, double degrees, PointF about = {});

// A tile's own size, or a cell's if that is not known.
Size drawn_tile_size(const Map& map, TileRef tile);
// The object's size, or its tile's if it has none.
SizeF object_size(const Map& map, const Object& object);
// Where its position lies in its box, from (0, 0) at the top left to (1, 1) at the bottom right.
PointF object_anchor(const Map& map, const Object& object);
// From an object's own frame, with its position at (0, 0) and no rotation, to pixels and back.
PointF object_to_pixels(const Map& map, const Object& object, PointF local);
PointF pixels_to_object(const Map& map, const Object& object, PointF pixel);
// Its box in its own frame, with alignment and tile offset; for a polygon or polyline, the box around its points.
RectF object_box(const Map& map, const Object& object);
// As drawn, in pixels: four corners for a rectangle, tile or text, many for a curve, one for a point.
// Closed, but for a polyline.
std::vector<PointF> object_outline(const Map& map, const Object& object);
// The upright box around the object as drawn. A point's has no size.
RectF object_bounds(const Map& map, const Object& object);
// Whether the pixel is inside the object or within `reach` of its outline.
bool object_hit(const Map& map, const Object& object, PointF pixel, double reach = 0);

} // namespace gulch
