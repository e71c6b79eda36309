#include "core/edit/objects.hpp"
#include "core/formats/tiled/automap_rules.hpp"
#include "core/formats/write_output.hpp"
#include "tests/unit/edit/rule_sketch.hpp"

#include <ranges>

namespace gulch::test {
namespace {

using testing::HasSubstr;

class AutoMapCommand : public testing::Test {
protected:
    AutoMapCommand() {
        std::filesystem::create_directories(folder / "rules");
        must(save_map(drawn_map({"123"}).map, folder / "cave.tmx"));
        must(save_map(RuleSketch({{"input_Ground", {"1"}}, {"output_Ground", {"4"}}}).map, folder / "rules/wände.tmx"));
        must(save_map(RuleSketch({{"input_Ground", {"2"}}, {"output_Ground", {"5"}}}).map, folder / "rules/floor.tmx"));
    }

    Outcome run(std::vector<std::string> more = {}) const {
        more.insert(more.begin(), {"automap", "cave.tmx", "-o", "out.tmx"});
        return run_gulch(more, folder.path());
    }
    std::string result(std::vector<std::string> more = {}) const {
        const Outcome outcome = run(std::move(more));
        if (outcome.status != 0) return outcome.err;
        ScratchMap scratch;
        scratch.map = must(load_map(folder / "out.tmx")).map;
        return scratch.rows(scratch.map.layers.front().key).front();
    }

    TempFolder folder;
};

TEST_F(AutoMapCommand, TakesTheGivenRulesOrThoseBesideTheMapOrTheProjects) {
    EXPECT_THAT(result(), HasSubstr("there is no rules.txt"));
    folder.write("game.tiled-project", R"({"automappingRulesFile": "rules/floor.tmx", "folders": ["."]})");
    EXPECT_EQ(result(), "153");
    folder.write("rules.txt", "rules/wände.tmx");
    EXPECT_EQ(result(), "423");
    EXPECT_EQ(result({"--rules", "rules/floor.tmx"}), "153");
}

TEST_F(AutoMapCommand, ListsNestAndFilterByTheMapsName) {
    folder.write("rules/more.txt", "wände.tmx\n[town*]\nfloor.tmx\n");
    folder.write("rules.txt", "# Walls\n[CA?E*]\nrules/more.txt\n");
    EXPECT_EQ(result(), "423");
    folder.write("rules.txt", "rules/more.txt\n// The filter ended with that file.\nrules/floor.tmx\n");
    EXPECT_EQ(result(), "453");
    folder.write("rules.txt", "[town*]\nrules/more.txt\n");
    EXPECT_EQ(result(), "123");
}

TEST_F(AutoMapCommand, ListsAsWindowsSavesThemWork) {
    folder.write("rules.txt", "\xEF\xBB\xBF.\\Rules\\wände.TMX \r\n# w\xE4nde\r\n\r\n\trules\\floor.tmx");
    EXPECT_EQ(result(), "453");
    std::string utf16 = "\xFF\xFE";
    for (const char letter : std::string_view("rules\\w\xE4nde.tmx\r\n"))
        utf16 += {letter, '\0'};
    folder.write("rules.txt", utf16);
    EXPECT_EQ(result(), "423");
}

TEST_F(AutoMapCommand, BadRulesNameTheirLineAndWriteNothing) {
    folder.write("rules.txt", "rules/floor.tmx\r\nrules/more.txt\r\n");
    EXPECT_THAT(result(), HasSubstr("rules.txt:2: error: \"rules/more.txt\" is missing"));
    folder.write("rules/more.txt", "\n\n../rules.txt");
    EXPECT_THAT(result(), HasSubstr("more.txt:3: error: \"../rules.txt\" includes itself"));
    EXPECT_THAT(result({"--rules", "cave.tmx"}), HasSubstr("is not named as in a rule map"));
    EXPECT_EQ(run().status, 2);
    EXPECT_FALSE(stamp_of(folder / "out.tmx"));
}

TEST_F(AutoMapCommand, ReplacesOnlyItsOwnOutput) {
    folder.write("rules.txt", "rules/floor.tmx");
    folder.write("out.tmx", "mine");
    EXPECT_EQ(run().status, 2);
    EXPECT_EQ(folder.read("out.tmx"), "mine");
    EXPECT_EQ(result({"--force"}), "153");
}

TEST_F(AutoMapCommand, RulesMadeFromExamplesJoinTheList) {
    folder.write("rules.txt", "# Ours\r\n[town*]\r\nrules/floor.tmx");
    const auto make = [&](const ScratchMap& shown, const automap::Example& example) {
        Output output = must(output_for_rule(shown.map, folder / "cave.tmx", example));
        must(write_or_fail(output, {}));
    };
    ScratchMap shown = drawn_map({"..23", "..3."});
    must(add_object(shown.map, shown.things, {.name = "spawn", .position = {96, 0}, .shape = Shape::point}));
    make(shown, {CellSelection(Rect{2, 0, 2, 1}), {shown.ground}, {shown.things}, make_stamp(shown.map, Gid{7})});
    make(shown, {CellSelection(Rect{2, 1, 2, 1}), {shown.ground}, {}, make_stamp(shown.map, Gid{8})});
    EXPECT_EQ(folder.read("rules.txt"), "# Ours\r\n[town*]\r\nrules/floor.tmx\r\n[*]\r\ngulch-rules.tmx\r\n");
    must(save_map(drawn_map({"3.123132"}).map, folder / "cave.tmx"));
    EXPECT_EQ(result(), "8.173132");
    const auto things = *must(load_map(folder / "out.tmx")).map.layers.at(1).objects()->objects;
    ASSERT_EQ(things.size(), 1U);
    EXPECT_NEAR(things[0]->position.x, 128, 0.01);
}

using NamedCells = std::map<std::string, std::map<Point, std::pair<std::string, std::uint32_t>>>;

NamedCells automapped(const Path& file, bool applies) {
    const TempFolder folder;
    if (applies) {
        EXPECT_EQ(run_gulch({"automap", to_utf8(file), "-o", to_utf8(folder / "out.tmx")}).status, 0);
    }
    const Map map = must(load_map(applies ? folder / "out.tmx" : file)).map;
    NamedCells cells;
    for (const Layer& layer : map.layers | std::views::filter([](const Layer& each) { return each.tiles(); }))
        layer.tiles()->cells.for_each_cell([&](Point cell, Gid gid) {
            const MapTileset& owner = *resolve(map, gid).owner;
            cells[layer.name][cell] = {owner.tileset->name, gid.bits - owner.first_gid};
        });
    return cells;
}

TEST(AutoMapOfTiled, ItsOwnCasesGiveItsResults) {
    NEEDS_OUTSIDE_FILES();
    int cases = 0;
    for (const Path& folder :
         std::filesystem::directory_iterator(outside_file("corpus/tiled/tiled/tests/automapping"))) {
        if (!stamp_of(folder / "map-result.tmx")) continue;
        EXPECT_EQ(automapped(folder / "map.tmx", true), automapped(folder / "map-result.tmx", false)) << folder;
        ++cases;
    }
    EXPECT_EQ(cases, 14);
}

TEST(AutoMapOfTiled, TheSewersGetAsManyTilesAsInTiled) {
    NEEDS_OUTSIDE_FILES();
    NamedCells cells = automapped(outside_file("corpus/tiled/tiled/examples/sewer_automap/sewers.tmx"), true);
    EXPECT_EQ(cells["Ground"].size(), 961U);
    EXPECT_EQ(cells["Over"].size(), 63U);
    EXPECT_EQ(cells["Over2"].size(), 10U);
}

TEST(AutoMapOfTiled, StrokesInTheSewersGiveWhatTheWholeMapWould) {
    NEEDS_OUTSIDE_FILES();
    const Path file = outside_file("corpus/tiled/tiled/examples/sewer_automap/sewers.tmx");
    Map map = must(load_map(file)).map;
    const auto rules = must(load_rules(rules_file_for(map, file), file).rule_maps);
    must(apply_rules(map, rules));
    for_seeds(200, [&](Random& random) {
        const Map before = map;
        const Rect area{random.between(4, 24), random.between(4, 24), random.between(1, 3), random.between(1, 3)};
        map.layers[0].tiles()->cells.fill(area, {static_cast<std::uint32_t>(random.between(1, 3))});
        Map whole = map;
        must(apply_rules(whole, rules));
        must(follow_stroke(map, before, rules));
        for (std::size_t index = 0; index < map.layers.size(); ++index)
            if (const TileLayer* tiles = map.layers[index].tiles()) {
                EXPECT_THAT(tiles->cells.differences(whole.layers[index].tiles()->cells), testing::IsEmpty()) << index;
            }
    });
}

} // namespace
} // namespace gulch::test
