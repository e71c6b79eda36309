#include "core/edit/layers.hpp"
#include "core/edit/objects.hpp"
#include "core/edit/tile_shapes.hpp"
#include "core/modes/platformer/rules/level.hpp"
#include "editor/tools/state.hpp"
#include "tests/ui/driver.hpp"

namespace gulch::test {
namespace {

platformer::Level level_of(Driver& ui) {
    return must(platformer::read_level(ui.map()));
}

ObjectKey place(Driver& ui, Object object) {
    ObjectKey key;
    ui.editor().edit(ui.document(), "Place",
                     [&](Map& map) { key = must(add_object(map, add_layer(map, LayerType::objects), object)); });
    tools::pick_objects(ui.document(), {key});
    ui.settle();
    return key;
}

TEST(Mechanics, PresetsAndMovesReachTheMapAndTheArc) {
    Driver ui;
    ui.open_sample("platformer/pit.tmx");
    ui.click("Physics tab");
    EXPECT_FALSE(ui.shows("Short hop: "));
    ui.click("Presets");
    ui.click("Tight and modern");
    EXPECT_EQ(level_of(ui).physics.release_speed, 200);
    EXPECT_TRUE(ui.shows("Short hop: "));
    ui.click("More moves");
    ui.fill_in("Air jumps", "1");
    ui.press("Enter");
    EXPECT_TRUE(ui.shows("With air jumps: "));
    ui.click("Wall jump");
    EXPECT_EQ(level_of(ui).physics.wall_jump_speed, 522);
    EXPECT_EQ(must(*ui.document().report()).verdict(), Verdict::safe);
    ui.click("Wall jump", 0);
    EXPECT_FALSE(find_property(ui.map().properties, "gulch.wall_jump_speed"));
}

TEST(Mechanics, TheRouteShowsItsJumpsWindows) {
    Driver ui;
    ui.open_sample("platformer/pit.tmx");
    ui.click("Route tab");
    EXPECT_TRUE(ui.shows("10+ ticks"));
    EXPECT_TRUE(ui.shows("Each jump works on "));
}

TEST(Mechanics, ShapesAreDrawnInATabAndFollowTheMapsUndo) {
    Driver ui;
    ui.open_sample("platformer/pit.tmx");
    app::Document& level = ui.document();
    const auto shapes = [&] { return shapes_of(*level.map().tilesets[0].tileset, 19); };
    level.picked.tiles = {19};
    ui.menu({"Tileset", "Draw collision shapes"});
    ui.click("Slope up");
    ASSERT_EQ(shapes().size(), 1);
    EXPECT_EQ(shapes()[0]->shape, Shape::polygon);
    ui.press("R");
    ui.drag(ui.on_canvas({1, 1}), ui.on_canvas({5, 4}));
    ASSERT_EQ(shapes().size(), 2);
    EXPECT_EQ(shapes()[1]->size, (SizeF{4, 3}));
    EXPECT_NE(shapes()[0]->id, shapes()[1]->id);

    level.undo();
    ui.settle();
    EXPECT_EQ(ui.document().current_layer()->objects()->objects->size(), 1);
    ui.click("Done");
    EXPECT_EQ(ui.editor().documents().size(), 1);
    EXPECT_EQ(shapes().size(), 1);
    ui.menu({"Tileset", "Shape of the picked tiles", "No shapes"});
    EXPECT_FALSE(level.map().tilesets[0].tileset->find_tile(19)->collision);
}

TEST(Mechanics, ADrawnPathMovesThePlatformAndIsOneStep) {
    Driver ui;
    ui.open_sample("platformer/pit.tmx");
    place(ui, {.position = {160, 64}, .size = {32, 8}});
    const Map before = ui.map();
    ui.menu({"Map", "Draw a path for this platform"});
    ui.click(ui.on_canvas({160, 48}));
    ui.click(ui.on_canvas({240, 48}));
    ui.press("Enter");
    ASSERT_EQ(level_of(ui).movers.size(), 1);
    EXPECT_NEAR(level_of(ui).movers[0].period(), 160, 2);
    const float left = ui.centre_of("The moving platform").x;
    ui.frames(7);
    EXPECT_NE(ui.centre_of("The moving platform").x, left);
    ui.press("Ctrl+Z");
    EXPECT_EQ(ui.map().layers, before.layers);
}

TEST(Mechanics, AKindIsOfferedWhereThePlayerGivesUp) {
    Driver ui;
    ui.open_sample("platformer/pit.tmx");
    ui.editor().edit(ui.document(), "Weaken", [](Map& map) { set_property(map.properties, "gulch.jump_speed", "1"); });
    ui.settle();
    const RectF all = Placement(ui.map()).pixel_bounds(Rect::at({}, ui.map().size));
    const ObjectKey key = place(ui, {.name = "Ladder", .size = all.size()});
    EXPECT_TRUE(ui.shows("a ladder?"));
    ui.click("Ladder");
    EXPECT_EQ(find_property(find_object(ui.map(), key)->properties, "gulch.kind")->value, "ladder");
}

} // namespace
} // namespace gulch::test
