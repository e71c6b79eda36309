#include "core/base/text.hpp"
#include "core/modes/platformer/proof/facts.hpp"
#include "core/modes/platformer/rules/designer_units.hpp"
#include "editor/ui/play/session.hpp"
#include "tests/ui/driver.hpp"

namespace gulch::test {
namespace {

platformer::Physics physics_of(Driver& driver) {
    return must(platformer::read_physics(driver.map()));
}

platformer::Jump jump_of(Driver& driver) {
    return platformer::jump_of(physics_of(driver), {1600, 1600});
}

Verdict verdict_of(Driver& driver) {
    return must(*driver.document().report()).verdict();
}

void open_pit(Driver& driver, std::string_view panel) {
    driver.open_sample("platformer/pit.tmx");
    driver.click(formatted("{} tab", panel));
}

TEST(Platformer, ANewLevelIsSafeAndSavesWithItsArt) {
    Driver driver;
    driver.menu({"File", "New", "Platformer"});
    EXPECT_EQ(verdict_of(driver), Verdict::safe);
    driver.press("Ctrl+S");
    driver.choose_file(driver.folder / "mine.tmx");
    EXPECT_EQ(driver.map().tilesets[0].tileset->image.file.path.parent_path(), driver.folder.path());
    EXPECT_FALSE(driver.document().dirty());
}

TEST(Platformer, TheCanvasMarksTheTrapAndTheRoute) {
    Driver driver;
    open_pit(driver, "Route");
    EXPECT_TRUE(driver.shows("Trap"));
    EXPECT_TRUE(driver.has("The route") && driver.has("Where the player can stand and fly"));
    driver.click("Draw the route");
    driver.menu({"View", "Where the player gets"});
    EXPECT_FALSE(driver.has("The route") || driver.has("Where the player can stand and fly"));
    EXPECT_TRUE(driver.shows("Trap"));
}

TEST(Platformer, AJumpTypedInTilesChangesTheVerdict) {
    Driver driver;
    open_pit(driver, "Physics");
    EXPECT_TRUE(driver.shows("Default physics"));
    driver.fill_in("Jump height", "4.2");
    driver.press("Enter");
    EXPECT_NEAR(jump_of(driver).height, 4.2, 0.03);
    EXPECT_NEAR(jump_of(driver).length, 4.93, 0.25);
    EXPECT_EQ(verdict_of(driver), Verdict::safe);

    driver.fill_in("Jump height", "0.5");
    driver.press("Enter");
    EXPECT_TRUE(driver.shows("Closest: "));
    driver.click("Use default physics");
    EXPECT_FALSE(platformer::sets_physics(driver.map()));
}

TEST(Platformer, TheArcFollowsADragThatIsOneUndoStep) {
    Driver driver;
    open_pit(driver, "Physics");
    const platformer::Physics before = physics_of(driver);
    const ImVec2 field = driver.centre_of("Jump length");
    driver.move_to(field);
    driver.mouse(ImGuiMouseButton_Left, true);
    for (const float across : {20.0F, 40.0F, 60.0F}) {
        const double length = jump_of(driver).length;
        driver.move_to({field.x + across, field.y});
        EXPECT_GE(jump_of(driver).length, length);
        EXPECT_TRUE(driver.has("Jump: " + describe(jump_of(driver))));
    }
    driver.mouse(ImGuiMouseButton_Left, false);
    EXPECT_GT(jump_of(driver).length, 5.5);
    EXPECT_NEAR(jump_of(driver).height, 2.7, 0.03);
    driver.press("Ctrl+Z");
    EXPECT_EQ(physics_of(driver), before);
    driver.click("Route tab");
    EXPECT_FALSE(driver.shows("Jump: "));
}

TEST(Platformer, TakesPixelsPerSecondAndInstantAcceleration) {
    Driver driver;
    open_pit(driver, "Physics");
    driver.click("Instant acceleration");
    driver.fill_in("Run speed", "120");
    driver.press("Enter");
    EXPECT_EQ(find_property(driver.map().properties, "gulch.max_speed")->value, "2");
    EXPECT_EQ(physics_of(driver).acceleration, 200);
}

TEST(Platformer, TheMarginComesOnRequestAndGoesWithTheNextEdit) {
    Driver driver;
    driver.open_sample("platformer/starter.tmx");
    driver.click("Route tab");
    driver.click("Find margin");
    EXPECT_TRUE(driver.shows("The jump can weaken by 13.6 %"));
    EXPECT_TRUE(driver.shows("Fails first with a weaker jump"));
    driver.editor().edit(driver.document(), "Edit",
                         [](Map& map) { set_property(map.properties, "gulch.gravity", "0.2"); });
    driver.settle();
    EXPECT_FALSE(driver.shows("The jump can weaken") || driver.shows("Fails first"));
}

TEST(Platformer, WatchPlaysTheRouteToItsEnd) {
    Driver driver;
    open_pit(driver, "Route");
    const auto ticks =
        tick_count(std::any_cast<const platformer::Facts&>(must(*driver.document().report()).facts).route);
    driver.click("Watch");
    EXPECT_TRUE(driver.shows("The route to the exit"));
    driver.frames(static_cast<int>(ticks) + 10);
    EXPECT_EQ(ui::session_of(driver.document()).playback.value().game().status(), play::Status::won);
}

} // namespace
} // namespace gulch::test
