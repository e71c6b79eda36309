#include "core/base/files.hpp"
#include "core/formats/format.hpp"
#include "core/level/check.hpp"
#include "tests/ui/driver.hpp"

namespace gulch::test {
namespace {

constexpr std::string_view level = R"(<map orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="art" tilewidth="16" tileheight="16"><image source="mine.png"/></tileset>
<layer name="Level" width="4" height="2"><data encoding="csv">3,4,5,0,0,0,0,0</data></layer>
<layer name="Collision" width="4" height="2"><data encoding="csv">0,0,0,0,2,2,2,2</data></layer><objectgroup name="Things">
<object type="start" x="8" y="8"><point/></object><object type="exit" x="56" y="8"><point/></object></objectgroup></map>)";

TEST(ProjectSetup, TheDialogWritesAProjectAndLeavesTheMapsAlone) {
    Driver ui;
    ui.folder.write("game/mine.png", must(read_file(source_file("samples/platformer/mine.png"))));
    const Path other = ui.folder.write("game/other.tmx", level);
    ui.open(ui.folder.write("game/first.tmx", level));
    const Map before = ui.map();
    ui.menu({"Map", "Set up game..."});
    EXPECT_TRUE(ui.shows("Safe"));
    ui.click("Set up");
    EXPECT_EQ(ui.map(), before);
    EXPECT_EQ(ui.document().mode(), Mode::platformer);
    ui.press("Ctrl+S");
    EXPECT_EQ(ui.folder.read("game/first.tmx"), level);
    EXPECT_EQ(must(check_map(must(load_map(other)).map)).verdict(), Verdict::safe);
}

TEST(ProjectSetup, ArtBesideACollisionLayerIsOneLine) {
    Driver ui;
    ui.folder.write("mine.png", must(read_file(source_file("samples/platformer/mine.png"))));
    ui.open(ui.folder.write("level.tmx", level));
    ui.menu({"Map", "Set up game..."});
    ui.click("Keep it in the project");
    ui.click("Set up");
    EXPECT_TRUE(ui.shows("3 tiles without a kind count as art"));
    EXPECT_FALSE(ui.shows("tile 2 of"));
    ui.click("List them");
    EXPECT_TRUE(ui.shows("tile 2 of"));
}

} // namespace
} // namespace gulch::test
