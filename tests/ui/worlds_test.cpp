#include "core/formats/tiled/world_file.hpp"
#include "tests/ui/outside_changes.hpp"

namespace gulch::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view room =
    R"(<map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">)"
    R"(<objectgroup id="1"/></map>)";
constexpr std::string_view land = R"({
    "maps": [
        {"fileName": "rooms/hall.tmx", "x": 0, "y": 0, "width": 64, "height": 64},
        {"fileName": "rooms/cellar.tmx", "x": 0, "y": 64, "music": "drip"},
        {"fileName": "rooms/lost.tmx", "x": -64, "y": 0, "width": 64, "height": 64}
    ],
    "patterns": [{"regexp": "f(\\d+)_(\\d+)\\.tmx", "multiplierX": 64, "multiplierY": 64}],
    "type": "world"
})";

class Worlds : public testing::Test {
protected:
    Worlds() {
        ui.folder.write("land.world", land);
        ui.folder.write("f1_0.tmx", room);
        ui.folder.write("rooms/cellar.tmx", room);
        ui.open(ui.folder.write("rooms/hall.tmx", room));
        ui.document().view = {{32, 32}, 2};
        ui.settle();
    }

    WorldFile saved() { return must(load_world(ui.folder / "land.world")); }

    Driver ui;
};

TEST_F(Worlds, AClickGoesToANeighbourAndNothingMovesOrIsEdited) {
    ui.press("R");
    const ImVec2 spot = ui.on_canvas({80, 16});
    ui.click(spot);
    EXPECT_EQ(ui.document().title(), "f1_0.tmx");
    EXPECT_EQ(ui.on_canvas({16, 16}).x, spot.x);
    ui.click("Map hall.tmx");
    EXPECT_EQ(ui.document().title(), "hall.tmx");
    for (const auto& document : ui.editor().documents())
        EXPECT_FALSE(document->dirty());
}

TEST_F(Worlds, ADragSnapsIsSavedAndIsUndone) {
    ui.drag(ui.on_canvas({30, 90}), ui.on_canvas({65, 103}));
    EXPECT_EQ(ui.folder.read("land.world"), land);
    ui.press("N");
    ui.drag(ui.on_canvas({30, 90}), ui.on_canvas({65, 103}));
    EXPECT_EQ(saved().maps[1].area, (Rect{32, 80, 64, 64}));
    EXPECT_THAT(saved().text, HasSubstr("drip"));
    EXPECT_EQ(saved().patterns.size(), 1U);
    ui.press("Ctrl+Z");
    EXPECT_EQ(saved().maps[1].area.origin(), (Point{0, 64}));
    ui.press("Ctrl+Y");
    EXPECT_EQ(saved().maps[1].area.origin(), (Point{32, 80}));
}

TEST_F(Worlds, TheRestStandsStillWhenTheOpenMapMoves) {
    ui.press("N");
    const float before = ui.centre_of("Map cellar.tmx").y;
    ui.drag(ui.on_canvas({30, 30}), ui.on_canvas({30, -2}));
    EXPECT_EQ(saved().maps[0].area.origin(), (Point{0, -32}));
    EXPECT_EQ(ui.centre_of("Map cellar.tmx").y, before);
}

TEST_F(Worlds, APatternSaysWhyItsMapCannotMove) {
    ui.press("N");
    ui.drag(ui.on_canvas({80, 16}), ui.on_canvas({120, 16}));
    EXPECT_TRUE(ui.shows("through the pattern on line 7 of land.world"));
    EXPECT_EQ(ui.folder.read("land.world"), land);
}

TEST_F(Worlds, AMapIsRemovedAddedAndGivenANewWorld) {
    ui.menu({"Map", "World", "Remove from its world"});
    EXPECT_EQ(saved().maps.size(), 2U);
    EXPECT_FALSE(ui.has("Map cellar.tmx"));
    ui.menu({"Map", "World", "Add to a world..."});
    ui.click("land.world");
    EXPECT_EQ(saved().maps.at(2).area, (Rect{128, 0, 64, 64}));
    ui.menu({"Map", "World", "New world..."});
    ui.choose_file(ui.folder / "solo.world");
    EXPECT_EQ(must(load_world(ui.folder / "solo.world")).maps.at(0).file.written, "rooms/hall.tmx");
}

TEST_F(Worlds, WhatIsMissingOrBrokenIsNamed) {
    ui.move_to(ui.centre_of("Map lost.tmx"));
    EXPECT_TRUE(ui.shows("rooms/lost.tmx: "));
    ui.open(ui.folder / "land.world");
    EXPECT_TRUE(ui.shows("land.world:5: the map \"rooms/lost.tmx\" is missing"));
    change_outside(ui, "land.world", "{\n\"maps\": [}");
    EXPECT_TRUE(ui.shows("land.world:2: "));
}

TEST_F(Worlds, AChangeFromOutsideIsNotWrittenOverUnasked) {
    ui.press("N");
    const std::string theirs = R"({"maps": [{"fileName": "rooms/hall.tmx"}]})";
    ui.folder.write("land.world", theirs);
    ui.drag(ui.on_canvas({30, 90}), ui.on_canvas({65, 103}));
    ui.click("Keep theirs");
    EXPECT_EQ(ui.folder.read("land.world"), theirs);
    EXPECT_FALSE(ui.has("Map cellar.tmx"));
}

} // namespace
} // namespace gulch::test
