#include "core/map/cell_grid.hpp"
#include "tests/support/property.hpp"
#include "tests/support/support.hpp"

#include <map>

namespace gulch::test {
namespace {

TEST(CellGrid, ACopyIsUntouchedByLaterEdits) {
    CellGrid grid;
    grid.fill({0, 0, 100, 100}, Gid{1});
    const CellGrid copy = grid;
    grid.set({5, 6}, Gid{2});

    EXPECT_EQ(copy.at({5, 6}), Gid{1});
    EXPECT_EQ(grid.at({37, 6}), Gid{1});
    EXPECT_THAT(grid.differences(copy), testing::ElementsAre(Rect{5, 6, 1, 1}));
    EXPECT_EQ(grid.find_chunk({1, 1}), copy.find_chunk({1, 1}));
}

TEST(CellGrid, HoldsCellsABillionApart) {
    CellGrid grid;
    grid.set({-500'000'000, -3}, Gid{1});
    grid.set({500'000'000, 4}, Gid{2});
    EXPECT_EQ(grid.bounds(), (Rect{-500'000'000, -3, 1'000'000'001, 8}));
}

TEST(CellGrid, AgreesWithAPlainTableOfCells) {
    for_seeds(20, [](Random& random) {
        CellGrid grid;
        std::map<Point, Gid> table;
        for (int step = 0; step < 8; ++step) {
            const Rect area{random.between(-70, 40), random.between(-70, 40), random.between(1, 70),
                            random.between(1, 70)};
            const Gid gid{static_cast<std::uint32_t>(random.below(3))};
            if (random.chance(50))
                grid.fill(area, gid);
            else
                grid.write(area, std::vector(static_cast<std::size_t>(area.width * area.height), gid));
            for (int y = area.y; y < area.bottom(); ++y)
                for (int x = area.x; x < area.right(); ++x)
                    table[{x, y}] = gid;
        }
        std::erase_if(table, [](const auto& entry) { return entry.second.empty(); });
        std::map<Point, Gid> visited;
        grid.for_each_cell([&](Point cell, Gid gid) { visited[cell] = gid; });
        EXPECT_EQ(visited, table);

        Rect bounds;
        for (const auto& [cell, gid] : table)
            bounds = bounds.united(unit_rect(cell));
        EXPECT_EQ(grid.bounds(), bounds);
        CellGrid copy;
        copy.write(bounds, grid.read(bounds));
        EXPECT_EQ(copy, grid);
    });
}

} // namespace
} // namespace gulch::test
