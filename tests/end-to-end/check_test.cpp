#include "core/formats/format.hpp"
#include "core/modes/canyon/rules/pool.hpp"
#include "tests/support/canyons.hpp"
#include "tests/support/support.hpp"

#include <nlohmann/json.hpp>

#include <sstream>

namespace gulch::test {
namespace {

using Json = nlohmann::json;
using testing::ContainsRegex;
using testing::HasSubstr;

std::string sample(const Path& name) {
    return to_utf8(source_file("samples" / name));
}

std::vector<Json> json_lines(const std::string& text) {
    std::vector<Json> objects;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);)
        objects.push_back(Json::parse(line));
    return objects;
}

const std::string safe = "canyon/canyon.tmx", broken = "canyon/broken-canyon.tmx";

TEST(CheckCommand, PrintsFindingsThatEditorsLinkTo) {
    const Outcome outcome = run_gulch({"check", sample(broken)});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, ContainsRegex("broken-canyon.tmx:[0-9]+: error: Region"));
    EXPECT_THAT(outcome.out, HasSubstr("broken-canyon.tmx: unsafe: "));
    EXPECT_THAT(run_gulch({"check", sample(safe)}).out, HasSubstr("safe: no pocket in 3,375 bands"));
}

TEST(CheckCommand, GivesOneLineForEachMapAndTheWorstStatus) {
    const Outcome outcome = run_gulch({"check", "--json", sample(safe), "absent.tmx", sample(broken)});
    const std::vector<Json> lines = json_lines(outcome.out);
    ASSERT_EQ(lines.size(), 3);
    EXPECT_EQ(lines[0]["verdict"], "safe");
    EXPECT_EQ(lines[0]["findings"], Json::array());
    EXPECT_EQ(lines[1]["map"], "absent.tmx");
    EXPECT_TRUE(lines[1].contains("error") && !lines[1].contains("verdict"));
    EXPECT_EQ(lines[2]["verdict"], "unsafe");
    EXPECT_THAT(outcome.err, HasSubstr("absent.tmx: error: "));
    EXPECT_EQ(outcome.status, 2);
    EXPECT_EQ(run_gulch({"check", sample(safe), sample(broken)}).status, 1);
    EXPECT_EQ(run_gulch({"check", sample(safe)}).status, 0);
}

TEST(CheckCommand, NeverSaysSafeWhenTimeRunsOut) {
    const TempFolder folder;
    for (const std::string& map : {sample(safe), sample("platformer/tower.tmx")}) {
        const Outcome outcome = run_gulch({"check", map, "--json", "--timeout", "0"});
        EXPECT_EQ(outcome.status, 3);
        EXPECT_EQ(Json::parse(outcome.out)["verdict"], "undecided");
        EXPECT_EQ(run_gulch({"fix", map, "-o", "out.tmx", "--timeout", "0"}, folder.path()).status, 3);
    }
    EXPECT_EQ(run_gulch({"check", sample(safe), "--timeout", "soon"}).status, 2);
}

TEST(CheckCommand, RefusesATileThatItsTilesetDoesNotHave) {
    const TempFolder folder;
    Map map = must(load_map(sample(safe))).map;
    const Point cell = must(canyon::list_regions(map)).front().cells.origin();
    map.layers[1].tiles()->cells.set(cell, {999});
    must(save_map(map, folder / "lost.tmx"));
    const Outcome outcome = run_gulch({"check", "lost.tmx"}, folder.path());
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, ContainsRegex("lost.tmx:[0-9]+: error: at .*gid 999 is out of range"));
}

TEST(CheckCommand, NamesWhatTheDesignerLikelyMeantToCount) {
    const TempFolder folder;
    Map map = canyon_map({{".", ".", "."}}, 1);
    set_property(map.properties, "gulch.amo", "0");
    set_property(map.properties, "gulch.screen_width", "64");
    set_property(map.layers[0].properties, "Gulch.Kind", "solid");
    map.layers[1].objects()->objects.edit().emplace_back(marked_object("solid", {0, 16, 16, 0}));
    must(save_map(map, folder / "slips.tmx"));
    const Outcome outcome = run_gulch({"check", "slips.tmx"}, folder.path());
    EXPECT_THAT(outcome.out, HasSubstr("\"gulch.amo\" was ignored. Did you mean gulch.ammo?"));
    EXPECT_THAT(outcome.out, HasSubstr("\"Gulch.Kind\" was ignored. Did you mean gulch.kind?"));
    EXPECT_THAT(outcome.out, HasSubstr("No cell is marked by the solid object"));
    EXPECT_THAT(outcome.out, testing::Not(HasSubstr("screen_width")));
}

TEST(CheckCommand, NamesTheMissingTilesetOfATemplate) {
    const TempFolder folder;
    folder.write("rock.tx", R"(<template><tileset firstgid="1" source="gone.tsx"/><object gid="1"/></template>)");
    folder.write("map.tmx", R"(<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <properties><property name="gulch.mode" value="canyon"/></properties>
        <objectgroup><object id="1" template="rock.tx"/></objectgroup></map>)");
    EXPECT_THAT(run_gulch({"check", "map.tmx"}, folder.path()).err, HasSubstr("gone.tsx\" is missing, so the kinds"));
}

TEST(CheckCommand, ProvesTheRealPool) {
    NEEDS_OUTSIDE_FILES();
    const Json report =
        Json::parse(run_gulch({"check", "--json", outside_file("levels/canyon-crisis/regions.tmx")}).out);
    EXPECT_EQ(report["bands"], 3375);
    EXPECT_EQ(report["bands_with_trap"], 0);
    EXPECT_EQ(report["bands_with_ammo_trap"], 519);
    ASSERT_EQ(report["findings"].size(), 2);
    EXPECT_EQ(report["findings"][0]["cells"].dump(), "[[7,7]]");
    EXPECT_EQ(report["findings"][1]["cells"].dump(), "[[44,3]]");
}

TEST(FixCommand, MakesTheRealPoolSafeWithTwoChanges) {
    NEEDS_OUTSIDE_FILES();
    const TempFolder folder;
    const Outcome outcome =
        run_gulch({"fix", outside_file("levels/canyon-crisis/regions.tmx"), "-o", "fixed.tmx"}, folder.path());
    EXPECT_THAT(outcome.out, HasSubstr("with 2 cells changed"));
    EXPECT_EQ(run_gulch({"check", "fixed.tmx"}, folder.path()).status, 0);
}

TEST(FixCommand, FixesTheBrokenSamples) {
    const TempFolder folder;
    for (const std::string& map : {sample(broken), sample("platformer/pit.tmx")}) {
        EXPECT_EQ(run_gulch({"fix", map, "-o", "fixed.tmx"}, folder.path()).status, 0);
        EXPECT_EQ(run_gulch({"check", "fixed.tmx"}, folder.path()).status, 0);
    }
}

TEST(FixCommand, MakesNoUnprovenChangeWheneverTimeRunsOut) {
    const TempFolder folder;
    const Map map = canyon_map(std::vector<Sketch>(40, {"...", ".#.", "#.#", "..."}), 3);
    must(save_map(map, folder / "traps.tmx"));
    for (const std::string seconds : {"0.002", "0.008", "0.03", "0.1"}) {
        const Outcome outcome = run_gulch({"fix", "traps.tmx", "-o", "out.tmx", "--timeout", seconds}, folder.path());
        EXPECT_TRUE(outcome.status == 0 || outcome.out.contains("with 0 cells changed")) << outcome.out;
    }
}

TEST(FixCommand, NeverWritesAPictureOverArt) {
    const TempFolder folder;
    folder.write("art.png", "art");
    EXPECT_EQ(run_gulch({"fix", sample(broken), "-o", "art.png"}, folder.path()).status, 2);
    EXPECT_EQ(folder.read("art.png"), "art");
}

TEST(FixCommand, SaysWhatIsLeft) {
    const TempFolder folder;
    Map map = canyon_map({{".", ".", "."}}, 1);
    map.layers[1].objects()->objects.edit().emplace_back(marked_object("solid", {0, 0, 16, 48}));
    must(save_map(map, folder / "walled.tmx"));
    const Outcome outcome = run_gulch({"fix", "walled.tmx", "-o", "out.tmx"}, folder.path());
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, HasSubstr("cannot leave the start row"));
}

} // namespace
} // namespace gulch::test
