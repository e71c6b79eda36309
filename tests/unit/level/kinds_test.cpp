#include "core/level/kinds.hpp"

#include "tests/support/canyons.hpp"
#include "tests/support/support.hpp"

namespace gulch {
namespace {

using test::error_of;
using test::marked_object;
using test::must;
using test::Sketch;
using testing::ElementsAre;
using testing::HasSubstr;

Map level(const Sketch& rows, std::string mode = "platformer") {
    Map map = test::canyon_map({rows}, 1);
    set_property(map.properties, mode_property, std::move(mode));
    map.layers[1].objects()->objects = {};
    return map;
}

void add(Map& map, Object object) {
    map.layers[1].objects()->objects.edit().emplace_back(std::move(object));
}

std::vector<Point> cells_of(const Map& map, Kind kind) {
    const KindGrid grid = must(read_kinds(map));
    std::vector<Point> cells;
    for (int y = grid.bounds.y; y < grid.bounds.bottom(); ++y)
        for (int x = grid.bounds.x; x < grid.bounds.right(); ++x)
            if (grid.at({x, y}).has(kind)) cells.push_back({x, y});
    return cells;
}

TEST(Kinds, ALayersKindReplacesItsTilesEvenWhenHiddenOrFromAGroup) {
    Map map = level({"#o?."});
    EXPECT_THAT(cells_of(map, Kind::solid), ElementsAre(Point{0, 0}, Point{1, 0}));
    Layer group{.visible = false, .offset = {17, 3}, .content = GroupLayer{{map.layers[0]}}};
    set_property(group.properties, kind_property, " Platform ");
    map.layers[0] = group;
    EXPECT_THAT(cells_of(map, Kind::platform), ElementsAre(Point{1, 0}, Point{2, 0}, Point{3, 0}));
    set_property(map.layers[0].group()->layers[0].properties, kind_property, "none");
    EXPECT_THAT(cells_of(map, Kind::platform), ElementsAre());
}

TEST(Kinds, ClaimsAreWeighed) {
    const KindSet solid = KindSet::of(Kind::solid), breakable = KindSet::of(Kind::breakable);
    EXPECT_EQ(settled(solid.with(Kind::breakable).with(Kind::cow).with(Kind::exit), Mode::canyon),
              solid.with(Kind::cow));
    EXPECT_EQ(settled(breakable.with(Kind::platform).with(Kind::cow), Mode::platformer), solid);
    EXPECT_EQ(settled(breakable.with(Kind::hazard), Mode::platformer), KindSet::of(Kind::hazard));
    EXPECT_EQ(settled(solid.with(Kind::exit), Mode::platformer), KindSet::of(Kind::exit));
}

TEST(Kinds, ObjectsMarkWhatTheirBoxOverlapsAsDrawn) {
    Map map = level({"....", "....", "...."});
    add(map, marked_object("hazard", {16, 0, 16, 17}));
    add(map, marked_object("start", {20, 8, 40, 40}));
    Object point = marked_object("exit", {48, 16, 0, 0});
    point.shape = Shape::point;
    add(map, point);
    Object turned = marked_object("platform", {16, 16, 32, 16});
    turned.rotation = 90;
    add(map, turned);
    add(map, {.position = {48, 16}, .gid = test::cactus});
    EXPECT_THAT(cells_of(map, Kind::hazard), ElementsAre(Point{1, 0}, Point{1, 1}));
    EXPECT_THAT(cells_of(map, Kind::start), ElementsAre(Point{2, 2}));
    EXPECT_THAT(cells_of(map, Kind::exit), ElementsAre(Point{3, 1}));
    EXPECT_THAT(cells_of(map, Kind::platform), ElementsAre(Point{0, 1}, Point{0, 2}));
    EXPECT_THAT(cells_of(map, Kind::solid), ElementsAre(Point{3, 0}));
}

TEST(Kinds, AnObjectTakesItsTemplatesKindOrElseItsLayers) {
    Map map = level({"...."});
    set_property(map.layers[1].properties, kind_property, "hazard");
    map.layers[1].offset = {16, 0};
    add(map, {.size = {16, 16}});
    add(map, marked_object("none", {16, 0, 16, 16}));
    add(map, {.position = {32, 0},
              .size = {16, 16},
              .object_template = std::make_shared<ObjectTemplate>(marked_object("exit", {}))});
    EXPECT_THAT(cells_of(map, Kind::hazard), ElementsAre(Point{1, 0}));
    EXPECT_THAT(cells_of(map, Kind::exit), ElementsAre(Point{3, 0}));
}

TEST(Kinds, AnInfiniteMapEndsWithItsTilesAndMarkedCells) {
    Map map = level({".?.."});
    map.infinite = true;
    add(map, marked_object("exit", {-48, 64, 16, 16}));
    add(map, marked_object("cow", {800, 800, 16, 16}));
    EXPECT_EQ(must(read_kinds(map)).bounds, (Rect{-3, 0, 5, 5}));
    map.layers[0].tiles()->cells.set({1'000'000'000, -1'000'000'000}, test::cactus);
    EXPECT_THAT(error_of(read_kinds(map)), HasSubstr("at most 67,108,864 cells"));
}

TEST(Kinds, AnUnknownValueIsNamedWithItsPlace) {
    EXPECT_THAT(error_of(read_kinds(level({"."}, "racing"))), HasSubstr("\"racing\""));
    Map map = level({"."}, " CANYON");
    EXPECT_EQ(must(mode_of(map)), Mode::canyon);
    set_property(map.tilesets[0].tileset.edit().edit_tile(3).properties, kind_property, "lava");
    EXPECT_THAT(error_of(read_kinds(map)), HasSubstr("tile 3 of \"kinds\" has the unknown gulch.kind \"lava\""));
    map.orientation = Orientation::isometric;
    EXPECT_THAT(error_of(read_kinds(map)), HasSubstr("orthogonal"));
}

TEST(Kinds, ANumberMayBeText) {
    Properties properties;
    set_property(properties, "n", " 4.0 ");
    EXPECT_EQ(must(whole_setting(properties, "n", 1)), 4);
    EXPECT_EQ(must(whole_setting(properties, "absent", 1)), 1);
    set_property(properties, "n", "4.5");
    EXPECT_THAT(error_of(whole_setting(properties, "n", 1)), HasSubstr("not a whole number"));
}

} // namespace
} // namespace gulch
