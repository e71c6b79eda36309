#include "core/edit/stamp.hpp"
#include "core/modes/canyon/rules/pool.hpp"
#include "editor/app/icons.hpp"
#include "editor/app/problems/problems.hpp"
#include "tests/support/canyons.hpp"
#include "tests/ui/driver.hpp"

namespace gulch::test {
namespace {

const Sketch clear{"....", "....", "....", "...."};
// A solid at [2, 1] closes the cell below it.
const Sketch funnel{"....", "....", ".#.#", "...."};
const Sketch dead_end{"....", "..#.", ".#.#", "...."};

Verdict verdict(Driver& driver) {
    return app::current_report(driver.document())->verdict();
}

Gid tile_at(Driver& driver, Point cell) {
    return driver.map().layers[0].tiles()->cells.at(cell);
}

std::vector<canyon::Region> regions(Driver& driver) {
    return must(canyon::read_pool(driver.map())).regions;
}

void take_cactus(Driver& driver) {
    driver.document().picked.choose_layer(driver.map().layers[0].key);
    driver.document().picked.stamp = make_stamp(driver.map(), cactus);
}

TEST(Problems, PaintSeeThePocketReplayItAndFixIt) {
    Driver driver;
    driver.open(canyon_map({funnel, clear}, 2));
    EXPECT_TRUE(driver.shows("Safe: no pocket in 4 bands"));
    take_cactus(driver);
    driver.click_cell({2, 1});
    EXPECT_TRUE(driver.shows("Region 0, row 2: a dead end"));
    EXPECT_TRUE(driver.has("Pocket"));

    driver.click("Stitch tab");
    driver.click("Replay");
    EXPECT_TRUE(driver.has("Trap"));
    EXPECT_FALSE(driver.has("Shuffle")) << "the play panel comes to the front";

    const Map broken = driver.map();
    driver.move_to(driver.centre_of("Fix"));
    driver.settle();
    EXPECT_TRUE(driver.shows("Region 0 at [2, 1]: remove the solid tile from layer \"Level\""));
    EXPECT_TRUE(driver.shows("Checked again. Safe"));
    EXPECT_FALSE(driver.has("Pocket"));
    EXPECT_EQ(driver.map(), broken);

    driver.click("Fix");
    EXPECT_EQ(verdict(driver), Verdict::safe);
    driver.press("Ctrl+Z");
    EXPECT_EQ(driver.map(), broken);
}

TEST(Problems, OffersOtherFixes) {
    Driver driver;
    driver.open(canyon_map({dead_end}, 1));
    driver.click("Other fixes");
    driver.click("Region 0 at [2, 2]: put a solid tile on layer \"Level\"");
    EXPECT_EQ(tile_at(driver, {2, 2}), cactus);
    EXPECT_EQ(verdict(driver), Verdict::safe);
}

TEST(Problems, AFixChangesWhatWasPaintedLast) {
    // The two make a dead end across their seam, and either one's lid can go.
    const std::array lids{Point{3, 1}, Point{4, 1}};
    for (const auto& [earlier, latest] : {std::pair(lids[0], lids[1]), {lids[1], lids[0]}}) {
        Driver driver;
        driver.open(canyon_map({{"....", "....", "..#.", "...."}, {"....", "....", ".#..", "...."}}, 2));
        take_cactus(driver);
        driver.click_cell(earlier);
        driver.click_cell(latest);
        for (const char* button : {"Fix", "Fix all"}) {
            driver.click("Enlarge Problems");
            driver.click(button, button == std::string("Fix") ? 1 : 0);
            EXPECT_EQ(tile_at(driver, latest), Gid{}) << button;
            driver.press("Escape");
            driver.press("Ctrl+Z");
        }
    }
}

TEST(Problems, WhatAVerdictRestsOnOpensItemByItem) {
    Driver driver;
    driver.open(canyon_map({clear}, 1));
    EXPECT_FALSE(driver.shows("loaded whenever"));
    driver.click("A gun of 6 bullets…");
    EXPECT_TRUE(driver.shows("loaded whenever"));
}

TEST(CanyonOverlay, EveryRegionKeepsItsVerdictAtAnyZoom) {
    Driver driver;
    driver.open(canyon_map({clear, dead_end, clear, clear}, 1));
    for (const double zoom : {2.0, 1.0, 0.5, 0.25, 1 / 16.0, 1 / 256.0}) {
        driver.document().view.zoom = zoom;
        driver.settle();
        const ui::Sighting canvas = driver.find("canvas");
        const auto count = [&](std::string_view glyph) {
            return std::ranges::count_if(driver.sightings(), [&](const ui::Sighting& seen) {
                return seen.name.starts_with(glyph) && seen.max.x <= canvas.max.x && seen.max.y <= canvas.max.y;
            });
        };
        EXPECT_EQ(count(icon::circle_check), 3) << zoom;
        EXPECT_EQ(count(icon::circle_xmark), 1) << zoom;
    }
}

TEST(StitchPanel, ShowBringsItForwardAndOtherBandsAreNotCalledSafe) {
    Driver driver;
    driver.open(canyon_map({clear, clear, dead_end}, 1));
    driver.click("Show");
    EXPECT_TRUE(driver.shows("1 pocket here"));
    driver.click("Lower band, lane 1");
    driver.click("region 0");
    EXPECT_TRUE(driver.shows("Other bands hold pockets"));
    driver.click("Show");
    EXPECT_TRUE(driver.shows("1 pocket here"));
}

TEST(StitchPanel, MaximisedItShowsTheBandsSideBySide) {
    Driver driver({1280, 720});
    driver.open_sample("canyon/canyon.tmx");
    driver.click("Stitch tab");
    driver.click("Enlarge Stitch");
    for (const int band : {0, 1})
        EXPECT_GT(driver.find("Stitched bands", band).max.y - driver.find("Stitched bands", band).min.y, 480);
}

TEST(Problems, FixAllIsOneUndoStep) {
    Driver driver;
    driver.open_sample("canyon/broken-canyon.tmx");
    const Map broken = driver.map();
    driver.click("Fix all");
    EXPECT_EQ(verdict(driver), Verdict::safe);
    driver.press("Ctrl+Z");
    EXPECT_EQ(driver.map(), broken);
}

TEST(Problems, FixesAPlatformer) {
    Driver driver;
    driver.open_sample("platformer/pit.tmx");
    EXPECT_TRUE(driver.shows("default physics"));
    driver.click("Fix");
    EXPECT_EQ(verdict(driver), Verdict::safe);
}

TEST(Problems, AForgottenTileGetsItsKindInOneClick) {
    Driver driver;
    driver.open(canyon_map({{"....", "..?.", ".#.#", "...."}}, 1));
    EXPECT_TRUE(driver.shows("1 tile with no kind"));
    driver.click("Show where it is used");
    EXPECT_TRUE(driver.has("No kind"));
    driver.click("Breakable");
    EXPECT_EQ(verdict(driver), Verdict::unsafe);
    driver.press("Ctrl+Z");
    driver.click("Decoration");
    EXPECT_EQ(verdict(driver), Verdict::safe);
    EXPECT_FALSE(driver.shows("with no kind"));
}

TEST(Problems, AnInputErrorLeadsToItsObject) {
    Map map = canyon_map({clear, clear}, 1);
    region_object(map, 1).size.width = 32;
    Driver driver;
    driver.open(map);
    EXPECT_TRUE(driver.shows("Region 1 (object 2) is 2 x 4 cells"));
    driver.click("Show");
    EXPECT_THAT(driver.document().picked.objects, testing::ElementsAre(region_object(map, 1).key));
}

TEST(CanyonOverlay, DangerCellsFollowEdits) {
    Driver driver;
    driver.open(canyon_map({{"....", "....", "....", "...."}}, 1));
    driver.press("Shift+D");
    EXPECT_FALSE(driver.has("Danger cell"));
    take_cactus(driver);
    driver.click_cell({1, 1});
    EXPECT_NEAR(driver.centre_of("Danger cell", 0).x, driver.on_cell({0, 0}).x, 1);
    EXPECT_NEAR(driver.centre_of("Danger cell", 0).y, driver.on_cell({0, 0}).y, 1);
}

TEST(RegionsPanel, EditsRegionsOneStepAtATime) {
    Driver driver;
    driver.open(canyon_map({dead_end, clear}, 2));
    const Map first = driver.map();
    driver.click("Regions tab");
    EXPECT_TRUE(driver.has("Region 0: Has a pocket") && driver.has("Region 1: No pocket"));
    driver.click("Use region 0");
    EXPECT_EQ(verdict(driver), Verdict::safe);
    driver.fill_in("Name of region 0", "100% ##Gate");
    driver.fill_in("Weight of region 1", "2.5");
    driver.click("Mirror region", 0);
    EXPECT_EQ(tile_at(driver, {1, 1}).number(), cactus.number());
    driver.click("Move region down", 0);
    EXPECT_EQ(regions(driver)[0].weight, 2.5);
    EXPECT_EQ(regions(driver)[1].name, "100% ##Gate");
    driver.click("Duplicate region", 1);
    EXPECT_EQ(regions(driver)[2].kinds, regions(driver)[1].kinds);
    driver.click("Delete region", 1);
    driver.click("Add region");
    EXPECT_EQ(regions(driver).size(), 3);
    driver.fill_in("Lanes", "4");
    EXPECT_EQ(must(canyon::read_pool(driver.map())).lanes, 4);
    driver.click("Problems tab");
    for (int step = 0; step < 9; ++step)
        driver.press("Ctrl+Z");
    EXPECT_EQ(driver.map(), first);
}

TEST(RegionsPanel, AGridTurnsAPlainMapIntoACanyon) {
    Map map = canyon_map({funnel, clear, dead_end}, 1);
    map.layers.pop_back();
    map.properties.clear();
    Driver driver;
    driver.open(map);
    driver.menu({"Map", "Regions from a grid..."});
    driver.fill_in("Region size height", "4");
    EXPECT_TRUE(driver.shows("This makes 2 new regions."));
    driver.click("Make regions");
    EXPECT_EQ(verdict(driver), Verdict::unsafe);
}

TEST(StitchPanel, AStrokeLandsInTheRegionsThatItCrosses) {
    Driver driver;
    driver.open(canyon_map({clear, clear, funnel}, 2));
    const Map first = driver.map();
    take_cactus(driver);
    driver.click("Stitch tab");
    driver.click("Lower band, lane 1");
    driver.click("region 2");
    EXPECT_TRUE(driver.shows("No pocket in any band"));

    const ui::Sighting bands = driver.find("Stitched bands");
    const float cell = (bands.max.x - bands.min.x) / 8;
    const auto at = [&](float x, float y) {
        return ImVec2{bands.min.x + (x + 0.5F) * cell, bands.min.y + (y + 0.5F) * cell};
    };
    driver.drag(at(2, 5), at(4, 5));
    EXPECT_EQ(tile_at(driver, {10, 1}), cactus);
    EXPECT_EQ(tile_at(driver, {11, 1}), cactus);
    EXPECT_EQ(tile_at(driver, {4, 1}), cactus);
    EXPECT_EQ(tile_at(driver, {7, 1}), Gid{});
    EXPECT_TRUE(driver.shows("pockets here"));
    driver.click(at(4, 5), ImGuiMouseButton_Right);
    EXPECT_EQ(tile_at(driver, {4, 1}), Gid{});
    driver.press("Ctrl+Z");
    driver.press("Ctrl+Z");
    EXPECT_EQ(driver.map(), first);
}

TEST(NewCanyon, IsSafeAndHasArt) {
    Driver driver;
    driver.menu({"File", "New", "Canyon"});
    EXPECT_EQ(verdict(driver), Verdict::safe);
    EXPECT_TRUE(driver.map().tilesets.at(0).tileset->image.picture);
    EXPECT_TRUE(driver.has("Floor"));
}

} // namespace
} // namespace gulch::test
