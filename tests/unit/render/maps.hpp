#pragma once

#include "core/base/image.hpp"
#include "core/base/random.hpp"
#include "core/map/map.hpp"

#include <gtest/gtest.h>

namespace gulch::test {

inline constexpr Pixel red = 0xFFFF0000, green = 0xFF00FF00, blue = 0xFF0000FF;

// One empty tile layer of 16-pixel cells. Gids 1 to 3 are red, green and blue; 4 is red for 100 ms, then green for 200.
Map plain_map(Size cells);
CellGrid& cells_of(Map& map, std::size_t layer = 0);
Object tile_object(std::uint32_t gid, PointF position);
void add_object_layer(Map& map, const std::vector<Object>& objects);
ImageLayer image_layer(Image image);

// Opaque, translucent and empty patches.
Image random_image(Random& random, Size size);
// A grid of any orientation, with no layers or tilesets.
Map random_grid(Random& random);
// Several layers of every type, with flipped, oversized, offset, translucent, animated and missing tiles.
Map random_map(Random& random);
// Changes a few cells or objects, or now and then a whole layer.
void edit_at_random(Random& random, Map& map);

testing::AssertionResult same_pixels(ConstImageView actual, ConstImageView expected, int tolerance = 0);

} // namespace gulch::test
