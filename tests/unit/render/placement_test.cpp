#include "core/render/placement.hpp"
#include "tests/support/property.hpp"
#include "tests/support/support.hpp"
#include "tests/unit/render/maps.hpp"

#include <algorithm>
#include <cmath>

namespace gulch::test {
namespace {

Point any_cell(Random& random) {
    return {random.between(-50, 50), random.between(-50, 50)};
}

TEST(Placement, EveryPointInsideAnOutlineIsInItsCell) {
    for_seeds(300, [](Random& random) {
        const Placement grid(random_grid(random));
        const Point cell = any_cell(random);
        const PointF centre = grid.cell_centre(cell);
        for (const PointF corner : grid.cell_outline(cell))
            EXPECT_EQ(grid.cell_at(centre + (corner - centre) * (random.fraction() * 0.8)), cell);
    });
}

TEST(Placement, BoundsAndTouchedCellsMissNoBox) {
    for_seeds(300, [](Random& random) {
        const Placement grid(random_grid(random));
        const Rect cells = Rect::at(any_cell(random), {random.between(1, 6), random.between(1, 6)});
        const Point cell = cells.origin() + Point{random.below(cells.width), random.below(cells.height)};
        const RectF box = grid.cell_box(cell);
        EXPECT_TRUE(grid.pixel_bounds(cells).contains(box));
        for (const PointF inside : {box.origin(), PointF{box.right() - 1, box.y}, PointF{box.x, box.bottom() - 1}})
            EXPECT_TRUE(grid.cells_touching(RectF::at(inside, {1, 1})).contains(cell));
    });
}

TEST(Placement, NeighboursAreMutualAndTouch) {
    for_seeds(200, [](Random& random) {
        const Placement grid(random_grid(random));
        const Point cell = any_cell(random);
        for (int side = 0; side < 8; ++side)
            EXPECT_EQ(grid.neighbour(grid.neighbour(cell, static_cast<Side>(side)), static_cast<Side>((side + 4) % 8)),
                      cell);
        for (const Point other : grid.edge_neighbours(cell)) {
            EXPECT_THAT(grid.edge_neighbours(other), testing::Contains(cell));
            const PointF nearly_half_way = grid.cell_centre(cell) * 0.4 + grid.cell_centre(other) * 0.6;
            EXPECT_EQ(grid.cell_at(nearly_half_way), other);
        }
    });
}

TEST(Placement, AnIsometricMapIsADiamond) {
    const Map map{.orientation = Orientation::isometric, .size = {3, 2}, .tile_size = {64, 32}};
    EXPECT_EQ(pixel_bounds(map), (Rect{0, 0, 160, 80}));
    EXPECT_EQ(Placement(map).cell_box({0, 0}), (RectF{32, 0, 64, 32}));
    EXPECT_EQ(Placement(map).to_pixels({32, 0}), (PointF{96, 16}));
    EXPECT_EQ(Placement(map).snapped({40, 50}), (PointF{32, 64}));
}

TEST(Placement, ATileObjectFollowsAlignmentOffsetAndRotation) {
    Map map = plain_map({4, 4});
    Object object = tile_object(1, {100, 50});
    EXPECT_EQ(object_bounds(map, object), (RectF{100, 34, 16, 16}));
    object.rotation = 90;
    EXPECT_EQ(object_bounds(map, object), (RectF{100, 50, 16, 16}));
    object = {.position = {100, 50}, .size = {32, 16}, .gid = {1}};
    map.tilesets[0].tileset.edit().object_alignment = Alignment::centre;
    map.tilesets[0].tileset.edit().tile_offset = {2, 3};
    EXPECT_EQ(object_bounds(map, object), (RectF{88, 45, 32, 16}));
}

TEST(Placement, HitsFollowTheShape) {
    const Map map = plain_map({4, 4});
    Object object{.position = {10, 10}, .size = {40, 20}, .shape = Shape::ellipse};
    EXPECT_EQ(object_bounds(map, object), (RectF{10, 10, 40, 20}));
    EXPECT_TRUE(object_hit(map, object, {30, 20}));
    EXPECT_FALSE(object_hit(map, object, {11, 11}));
    object.points = {{0, 0}, {20, 0}, {20, 20}};
    object.shape = Shape::polygon;
    EXPECT_TRUE(object_hit(map, object, {25, 15}));
    object.shape = Shape::polyline;
    EXPECT_FALSE(object_hit(map, object, {25, 15}, 3));
    EXPECT_TRUE(object_hit(map, object, {25, 12}, 3));
}

TEST(Placement, AnObjectsFrameGoesBothWays) {
    for_seeds(100, [](Random& random) {
        const Map map = random_grid(random);
        const Object object{.position = to_real(any_cell(random)), .rotation = random.fraction() * 360};
        const PointF local = to_real(any_cell(random));
        const PointF error = pixels_to_object(map, object, object_to_pixels(map, object, local)) - local;
        EXPECT_LT(std::hypot(error.x, error.y), 1e-9);
    });
}

} // namespace
} // namespace gulch::test
