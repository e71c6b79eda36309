#pragma once

#include "core/edit/grid_geometry.hpp"

#include <cstddef>
#include <span>

// Changes of one object's place and form, to be used with change_objects. Pixels are those of the map's picture less
// the layer's offset. None of them touches an object's template, so an instance stays one.
namespace gulch {

enum class Snap { none, pixel, fine_grid, grid };

// The nearest pixel, quarter of a cell or corner of a cell, in an Object's coordinates.
PointF snapped(const Map& map, PointF position, Snap snap);
// Without the last digits that arithmetic leaves behind, which would show in the saved file.
double tidied(double value);
PointF tidied(PointF point);

// A rectangle, ellipse, capsule or text between two positions.
Object object_between(Shape shape, PointF corner, PointF opposite);
// A polygon or polyline through these positions.
Object object_through(Shape shape, std::span<const PointF> positions);
// It shows the tile at its own size, with its middle on the pixel.
Object tile_object(const Map& map, Gid gid, PointF pixel);

void move_object(const Map& map, Object& object, PointF pixels);
void rotate_object(const Map& map, Object& object, double degrees, PointF about);
// Stretches it so that its object_box becomes `box`, which is given in the frame that it has now.
void resize_object(const Map& map, Object& object, RectF box);
// The factors must be positive, and equal for an object that is not upright on the screen.
void scale_object(const Map& map, Object& object, PointF factors, PointF about);
// Mirrors it, or turns it by a quarter.
void turn_object(const Map& map, Object& object, Turn turn, PointF about);

// Points of a polygon or polyline, by index.
void move_point(const Map& map, Object& object, std::size_t index, PointF pixel);
// The new point gets this index.
void insert_point(const Map& map, Object& object, std::size_t index, PointF pixel);
// Returns false, and changes nothing, if too few would be left.
bool remove_points(Object& object, std::span<const std::size_t> indices);

} // namespace gulch
