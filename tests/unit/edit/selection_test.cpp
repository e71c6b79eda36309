#include "core/edit/cell_shapes.hpp"
#include "core/edit/flood.hpp"
#include "core/edit/map_size.hpp"
#include "core/render/placement.hpp"
#include "tests/unit/edit/scratch_map.hpp"

#include <algorithm>

namespace gulch::test {
namespace {

Point any_cell(Random& random, int reach) {
    return {random.between(-reach, reach), random.between(-reach, reach)};
}

CellSelection any_selection(Random& random) {
    CellSelection selection;
    for (int part = 0; part < 3; ++part)
        selection.add(Rect::at(any_cell(random, 25), {random.between(1, 40), random.between(1, 8)}));
    return selection;
}

TEST(CellSelection, AgreesWithAPlainSet) {
    for_seeds(20, [](Random& random) {
        const CellSelection a = any_selection(random), b = any_selection(random);
        const Shift shift = GridGeometry::of(ScratchMap::any(random, {1, 1}).map).shift({}, any_cell(random, 40));
        std::set<Point> either = cells_of(b), both, only, shifted;
        Rect bounds;
        for (const Point cell : cells_of(a)) {
            (either.insert(cell).second ? only : both).insert(cell);
            shifted.insert(shift(cell));
            bounds = bounds.united(unit_rect(cell));
            ASSERT_EQ(b.contains(cell), both.contains(cell));
        }
        EXPECT_EQ(cells_of(a.united(b)), either);
        EXPECT_EQ(cells_of(a.intersected(b)), both);
        EXPECT_EQ(cells_of(a.without(b)), only);
        EXPECT_EQ(cells_of(a.moved(shift)), shifted);
        EXPECT_EQ(a.bounds(), bounds);
        EXPECT_EQ(a.count(), std::ssize(shifted));
        EXPECT_TRUE(a.without(a).empty());
    });
}

TEST(Flood, AgreesWithASearchFromCellToCell) {
    for_seeds(40, [](Random& random) {
        ScratchMap scratch = ScratchMap::any(random, {40, 36});
        const Rect whole = Rect::at({}, scratch.map.size);
        scratch.scatter(random, whole, random.between(20, 50), 1);
        const Point start{random.below(40), random.below(36)};
        const Placement placement(scratch.map);
        const CellGrid grid = scratch.cells();
        std::set<Point> expected{start};
        for (std::vector<Point> open{start}; !open.empty();) {
            const Point cell = open.back();
            open.pop_back();
            for (const Point next : placement.edge_neighbours(cell))
                if (whole.contains(next) && grid.at(next) == grid.at(start) && expected.insert(next).second)
                    open.push_back(next);
        }
        EXPECT_EQ(cells_of(connected_cells(scratch.map, scratch.ground, start)), expected);
    });
}

TEST(Flood, StaysInASelectionAndOnTheMap) {
    const ScratchMap scratch;
    const CellSelection within(Rect{2, 2, 3, 3});
    EXPECT_EQ(connected_cells(scratch.map, scratch.ground, {3, 3}, within), within);
    EXPECT_TRUE(connected_cells(scratch.map, scratch.ground, {0, 0}, within).empty());
    EXPECT_TRUE(connected_cells(scratch.map, scratch.ground, {-1, 0}).empty());
}

TEST(Flood, EndsOnAnInfiniteMap) {
    ScratchMap scratch(Orientation::orthogonal, {8, 8}, true);
    scratch.cells().set({-3, -3}, Gid{1});
    EXPECT_EQ(connected_cells(scratch.map, scratch.ground, {1, 1}).count(), 24);
    scratch.cells().set({1'000'000'000, 1}, Gid{1});
    EXPECT_EQ(connected_cells(scratch.map, scratch.ground, {1, 1}).bounds().right(), 1 + max_selection_reach);
    EXPECT_EQ(matching_cells(scratch.map, scratch.ground, {-3, -3}).count(), 2);
}

TEST(Flood, MatchesCellsThatAreNotJoined) {
    ScratchMap scratch(Orientation::orthogonal, {3, 2});
    scratch.draw({"1.1", "21."});
    EXPECT_EQ(cells_of(matching_cells(scratch.map, scratch.ground, {0, 0})), (std::set<Point>{{0, 0}, {2, 0}, {1, 1}}));
    EXPECT_EQ(cells_of(matching_cells(scratch.map, scratch.ground, {1, 0})), (std::set<Point>{{1, 0}, {2, 1}}));
}

TEST(Figures, ALineHasNoGapsAndStaysStraight) {
    for_seeds(200, [](Random& random) {
        const Map map = ScratchMap::any(random, {1, 1}).map;
        const Placement placement(map);
        const Point from = any_cell(random, 20), to = any_cell(random, 20);
        const std::vector<Point> line = line_cells(map, from, to);
        ASSERT_EQ(line.front(), from);
        ASSERT_EQ(line.back(), to);
        const PointF start = placement.cell_centre(from), along = placement.cell_centre(to) - start;
        for (std::size_t index = 1; index < line.size(); ++index) {
            const Point step = line[index] - line[index - 1];
            ASSERT_EQ(std::max(std::abs(step.x), std::abs(step.y)), 1);
            ASSERT_TRUE(!placement.is_staggered() ||
                        std::ranges::contains(placement.edge_neighbours(line[index - 1]), line[index]));
            const PointF at = placement.cell_centre(line[index]) - start;
            ASSERT_LE(std::abs(at.x * along.y - at.y * along.x) / std::hypot(along.x, along.y), map.tile_size.width);
        }
    });
}

TEST(Figures, AnEllipseTouchesItsRectangleAndIsSymmetric) {
    for_seeds(60, [](Random& random) {
        const Rect bounds{0, 0, random.between(1, 20), random.between(1, 20)};
        const CellSelection ellipse = ellipse_cells(bounds);
        EXPECT_EQ(ellipse.bounds(), bounds);
        for (const Point cell : cells_of(ellipse))
            ASSERT_TRUE(ellipse.contains({bounds.width - 1 - cell.x, cell.y}) &&
                        ellipse.contains({cell.x, bounds.height - 1 - cell.y}));
    });
    EXPECT_EQ(ellipse_cells({0, 0, 3, 3}).count(), 5);
    EXPECT_EQ(ellipse_cells({0, 0, 5, 5}).count(), 21);
}

TEST(Figures, AnOutlineIsOneCellThick) {
    const CellSelection block(Rect{-1, -1, 5, 4});
    EXPECT_EQ(outline_of(ScratchMap().map, block), block.without(CellSelection(Rect{0, 0, 3, 2})));
}

} // namespace
} // namespace gulch::test
