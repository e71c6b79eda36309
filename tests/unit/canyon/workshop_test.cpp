#include "core/modes/canyon/rules/workshop.hpp"

#include "core/modes/canyon/rules/world.hpp"
#include "tests/support/canyons.hpp"
#include "tests/support/support.hpp"

namespace gulch::canyon {
namespace {

using test::must;
using testing::ElementsAre;

Map two_regions() {
    return test::canyon_map({{"#.", ".o"}, {"c.", ".."}}, 2);
}

std::vector<Region> regions_of(const Map& map) {
    return must(read_pool(map)).regions;
}

TEST(CanyonWorld, AShotTakesTheFirstBreakableInRangeAndNothingBehindASolid) {
    const Pool pool = must(read_pool(test::canyon_map({{"oo", "#o", ".."}}, 1)));
    World world(pool, {{0}});
    EXPECT_FALSE(step(world, Move::right).moved);
    EXPECT_EQ(step(world, Move::shoot).broken, std::nullopt);
    EXPECT_EQ(step(world, Move::shoot, 9).broken, (Point{1, -2}));
    EXPECT_TRUE(step(world, Move::left).moved);
    EXPECT_EQ(step(world, Move::shoot, 9).broken, std::nullopt);
    EXPECT_THAT(test::error_of(run_replay(pool, {{{0}}, "FF"})), testing::HasSubstr("move 2"));
}

TEST(CanyonWorld, BandsKeepTheirPlacesWhenTheLowestGoes) {
    const Pool pool = must(read_pool(two_regions()));
    World world(pool, {{0, 0}, {1, 0}});
    world.drop_band();
    EXPECT_TRUE(world.at({0, -4}).has(Kind::cow));
    EXPECT_EQ(world.map_cell(pool, {3, -3}), (Point{1, 1}));
    EXPECT_FALSE(world.is_open({0, -1}));
}

TEST(CanyonWorld, RegionsAreDrawnByWeight) {
    Map map = test::canyon_map({{"."}, {"."}, {"."}}, 1);
    must(weigh_region(map, 0, 3));
    must(weigh_region(map, 1, 0));
    const RegionDraw draw(must(read_pool(map)));
    Random random(1);
    std::vector<int> times(3);
    for (int turn = 0; turn < 4000; ++turn)
        ++times[draw.next(random)];
    EXPECT_NEAR(times[0], 3000, 100);
    EXPECT_EQ(times[1], 0);
}

TEST(Workshop, NewRegionsGrowTheMapAndTakeFreedPlaces) {
    Map map = two_regions();
    for (int number = 2; number < 10; ++number)
        EXPECT_EQ(must(add_region(map)), number);
    EXPECT_EQ(map.size, (Size{16, 4}));
    must(delete_region(map, 0));
    must(add_region(map));
    EXPECT_EQ(regions_of(map).back().cells, (Rect{0, 0, 2, 2}));
    EXPECT_THAT(regions_of(map).back().kinds, testing::Each(KindSet{}));
}

TEST(Workshop, ACopyAndAMirrorCarryTilesAndObjects) {
    Map map = two_regions();
    map.layers[1].objects()->objects.edit().emplace_back(test::marked_object("ammo", {20, 4, 8, 8}));
    must(rename_region(map, 0, "Gate"));
    must(weigh_region(map, 0, 2.5));
    const int copy = must(duplicate_region(map, 0));
    EXPECT_EQ(regions_of(map)[copy].kinds, regions_of(map)[0].kinds);
    EXPECT_EQ(regions_of(map)[copy].name, "Gate copy");
    EXPECT_EQ(regions_of(map)[copy].weight, 2.5);
    const Map before = map;
    must(mirror_region(map, copy));
    EXPECT_THAT(regions_of(map)[copy].kinds, ElementsAre(KindSet::of(Kind::ammo), KindSet::of(Kind::solid),
                                                         KindSet::of(Kind::breakable), KindSet{}));
    must(mirror_region(map, copy));
    EXPECT_EQ(map, before);
}

TEST(Workshop, ReorderingAndSwitchingChangeNothingElse) {
    Map map = two_regions();
    must(weigh_region(map, 0, 4));
    const Map before = map;
    must(reorder_region(map, 0, 1));
    EXPECT_EQ(regions_of(map)[1].cells.x, 0);
    must(switch_region(map, 1, false));
    EXPECT_FALSE(regions_of(map)[1].in_use());
    must(switch_region(map, 1, true));
    must(reorder_region(map, 1, 0));
    EXPECT_EQ(map, before);
    EXPECT_EQ(test::error_of(reorder_region(map, 0, 2)), "there is no region 2");
}

TEST(Workshop, AGridMakesRegionsOfWhatIsPainted) {
    Map map = test::canyon_map({{"#."}, {".."}, {".o"}}, 1);
    map.layers.pop_back();
    map.properties.clear();
    EXPECT_EQ(must(add_regions_from_grid(map, {.region_size = {2, 1}})), 2);
    EXPECT_EQ(regions_of(map)[1].cells.x, 4);
    EXPECT_EQ(must(add_regions_from_grid(map, {.region_size = {2, 1}, .skip_empty = false})), 1);
}

} // namespace
} // namespace gulch::canyon
