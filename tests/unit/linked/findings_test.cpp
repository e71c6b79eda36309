#include "core/level/check.hpp"
#include "core/level/locks/graph.hpp"
#include "core/map/project.hpp"
#include "core/modes/platformer/proof/facts.hpp"
#include "core/modes/top_down/proof/cell_graph.hpp"
#include "tests/support/drawn_levels.hpp"
#include "tests/support/support.hpp"

#include <gmock/gmock.h>

namespace gulch::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

DrawnLevel dungeon(const DrawnLevel::Rows& rows) {
    return {Mode::top_down, {rows}};
}

DrawnLevel side_view(const DrawnLevel::Rows& rows) {
    return {Mode::platformer, {rows}};
}

std::vector<std::string> messages(const Map& map) {
    std::vector<std::string> lines;
    for (const Finding& finding : must(check_map(map)).findings)
        lines.push_back(formatted("{}: {}", name_of(finding.kind), finding.message));
    return lines;
}

Verdict verdict_of(const Map& map) {
    return must(check_map(map)).verdict();
}

void put_in_project(DrawnLevel& level, const std::vector<std::pair<std::string_view, std::string>>& settings = {}) {
    Project project{.file = absolute_path("/drawn/game.tiled-project")};
    for (const auto& [name, value] : settings)
        set_property(project.properties, name, value);
    const auto shared = std::make_shared<const Project>(std::move(project));
    for (Map& map : level.maps)
        map.home.project = shared;
}

TEST(WallJumps, LeadOutOfAShaftButNotUpOneWall) {
    for (const char* key : {".", "k"})
        for (const int width : {2, 12}) {
            DrawnLevel::Rows rows{formatted("S{}{}.E", key, std::string(width, '.'))};
            rows[0].insert(rows[0].size() - 1, 1, *key == 'k' ? 'D' : '.');
            rows.insert(rows.begin(), 3, std::string(rows[0].size(), '.'));
            rows.push_back(formatted("##.{}###", std::string(width - 1, '=')));
            rows.insert(rows.end(), 12, formatted("##{}###", std::string(width, '.')));
            rows.emplace_back(rows[0].size(), '#');
            DrawnLevel level = side_view(rows);
            level.set("gulch.wall_jump_speed", "3");
            level.set("gulch.acceleration", "0.05");
            EXPECT_EQ(verdict_of(level[0]), width == 2 ? Verdict::safe : Verdict::unsafe) << key << width;
        }
}

TEST(Dungeons, ASmallKeySpentOnTheWrongDoorIsATrap) {
    DrawnLevel level = dungeon({"E..kS.."});
    level.add(0, unit_rect({1, 0}), "door", {{key_property, "Small"}, {spend_property, "true"}}).name = "Boss door";
    level.add(0, unit_rect({5, 0}), "door", {{key_property, " small"}, {spend_property, "1"}}).name = "East door";
    EXPECT_THAT(messages(level[0]),
                ElementsAre("trap: Open the east door first, and no small key is left for the boss door."));
    const Report report = must(check_map(level[0]));
    EXPECT_EQ(top_down::steps_text(*report.findings[0].replay_as<top_down::Replay>()), "LRR");
    EXPECT_EQ(report.findings[0].cells.size(), 5);
    EXPECT_EQ(top_down::steps_text(*report.facts_as<top_down::Facts>()->route), "LLLL");
}

TEST(Dungeons, AWastedKeyIsToldEvenWhereALedgeLeadsToTheSameRoom) {
    EXPECT_THAT(messages(dungeon({"EDkSD..", "###v##.", "###...."})[0]),
                testing::UnorderedElementsAre(HasSubstr("trap: Go on to [3, 1]"),
                                              HasSubstr("trap: Open the door at [4, 0] first")));
}

TEST(Dungeons, AKeyLeftBehindALedgeIsATrapUnlessItLiesInTheWay) {
    EXPECT_THAT(messages(dungeon({"bS>.BE"})[0]),
                ElementsAre("trap: Go on to [2, 0] without the boss key at [0, 0], and there is no way back to it: the "
                            "door at [4, 0] stays shut."));
    EXPECT_THAT(messages(dungeon({"Sb>.BE"})[0]), IsEmpty());
}

TEST(Dungeons, NoRouteNamesTheLock) {
    EXPECT_THAT(
        messages(dungeon({"ScX#c"})[0]),
        ElementsAre("no-route: No input reaches the exit. The exit at [2, 0] needs 2 coins, and only 1 can be reached.",
                    "unreachable: No input gets the player to the coin at [4, 0]."));
}

TEST(Dungeons, WithoutAnExitTheGoalIsTheStart) {
    EXPECT_THAT(
        messages(dungeon({"S>.^"})[0]),
        ElementsAre("no-return: Go on to [1, 0], and there is no way back to the start. The player can only die."));
    EXPECT_EQ(verdict_of(dungeon({"S>.", ".<."})[0]), Verdict::safe);
}

TEST(Dungeons, AFenceBlocksStepsAndMarksNoCell) {
    DrawnLevel level = dungeon({"S.E", "..."});
    Object& fence = level.add(0, {1, 0, 0, 0}, "solid");
    fence.shape = Shape::polyline;
    fence.points = {{}, {0, 16}, {16, 16}};
    EXPECT_EQ(top_down::steps_text(*must(check_map(level[0])).facts_as<top_down::Facts>()->route), "DRRU");
}

TEST(Dungeons, LikeTilesAreOneDoorAndOpenAWall) {
    EXPECT_EQ(verdict_of(dungeon({"SkDDE"})[0]), Verdict::safe);
    EXPECT_EQ(verdict_of(dungeon({"SkD.DE"})[0]), Verdict::unsafe);
    DrawnLevel level = dungeon({"Sb#E"});
    level.add(0, unit_rect({2, 0}), "door", {{key_property, "boss"}});
    EXPECT_EQ(verdict_of(level[0]), Verdict::safe);
}

TEST(Dungeons, ManyDoorsAndCoinsAreDecided) {
    DrawnLevel::Rows hall(4);
    for (int room = 0; room < 40; ++room)
        for (const auto& [row, signs] : std::views::enumerate(std::array{"k#", "D#", "..", "B#"}))
            hall[row] += signs;
    hall[2].replace(0, 4, "Skb.");
    hall[0][78] = 'E';
    EXPECT_EQ(verdict_of(dungeon(hall)[0]), Verdict::safe);

    std::string corridor = "S";
    for (int part = 0; part < 50; ++part)
        corridor += "cccc>";
    EXPECT_EQ(verdict_of(dungeon({corridor + "X"})[0]), Verdict::safe);
    EXPECT_EQ(verdict_of(dungeon({"c" + corridor + "X"})[0]), Verdict::unsafe);
}

TEST(Dungeons, PastALimitOrATimeoutTheyAreUndecided) {
    const Report report = must(check_map(dungeon({"S" + std::string(locks::max_wanted_keys + 1, 'c') + "X"})[0]));
    EXPECT_EQ(headline(report), "Undecided: locks ask for more than the limit of 5,000 keys");
    EXPECT_EQ(must(check_map(dungeon({"SkDE"})[0], {.deadline = std::chrono::steady_clock::now()})).verdict(),
              Verdict::undecided);
}

TEST(Warps, BrokenOnesAreErrorsAndWalls) {
    DrawnLevel level(Mode::top_down, {{"S.....#", "E######"}, {"#."}});
    for (const auto& [x, to] :
         std::views::enumerate(std::array{"gone.tmx@0,0", "1.tmx@0,0", "1.tmx@2,0", "1.tmx#Hall", "@9,9", "1.tmx@1,0"}))
        level.add(0, unit_rect({static_cast<int>(x) + 1, 0}), "warp", {{to_property, to}});
    EXPECT_THAT(
        messages(level[0]),
        ElementsAre("broken-warp: The warp at [1, 0] leads to \"gone.tmx\", which does not exist.",
                    "broken-warp: The warp at [2, 0] leads into a wall, at [0, 0] of \"1.tmx\".",
                    "broken-warp: The warp at [3, 0] leads to [2, 0], which is outside \"1.tmx\".",
                    "broken-warp: The warp at [4, 0] leads to the object \"Hall\", which \"1.tmx\" does not have.",
                    "broken-warp: The warp at [5, 0] leads to [9, 9], which is outside this map.",
                    "blocked-warp: The warp at [6, 0] lies wholly in a wall, so no one can enter it.",
                    "unreachable: No input gets the player to the warp at [6, 0]."));
}

TEST(Warps, TheStartsMapHoldsAllFindingsAndOthersTheirOwn) {
    DrawnLevel level(Mode::top_down, {{"ES.."}, {"..."}, {".."}, {".."}});
    level.add_warp(0, {2, 0}, {1, {0, 0}});
    level.add_warp(1, {0, 0}, {0, {2, 0}});
    level.add_warp(1, {2, 0}, {2, {0, 0}});
    EXPECT_THAT(error_of(check_map(level[1])), HasSubstr("the level has no start"));
    put_in_project(level);

    const Report first = must(check_map(level[0]));
    ASSERT_EQ(first.findings.size(), 1);
    EXPECT_EQ(first.findings[0].map, level.maps[2].home.file);
    EXPECT_EQ(first.findings[0].message, "Take the warp at [2, 0] in 1.tmx, and there is no way to the exit.");
    EXPECT_THAT(to_json(first, "/drawn/0.tmx"), HasSubstr(R"("map":"/drawn/2.tmx")"));
    EXPECT_EQ(headline(must(check_map(level[1]))),
              "Safe: no player gets stuck here, coming from the start in 0.tmx, but one can get stuck in 2.tmx");
    EXPECT_EQ(must(check_map(level[2])).findings.at(0).map, "");
    EXPECT_EQ(headline(must(check_map(level[3]))), "Undecided: no start leads to this map");

    Map mended = level[2];
    DrawnLevel::paint(mended, {1, 0}, 'E');
    EXPECT_EQ(verdict_of(mended), Verdict::safe);
    Map start = level[0];
    start.home.others = start.home.others->with(mended);
    EXPECT_EQ(verdict_of(start), Verdict::safe);
}

TEST(Warps, AProjectGivesTheirPatternAndTheStarts) {
    DrawnLevel level(Mode::top_down, {{"..."}, {"..E"}});
    level.add(0, unit_rect({2, 0}), "warp", {{"DEST_MAP", "1"}, {"dest_x", "1.0"}});
    level.add(0, unit_rect({0, 0}), "").name = "Way in";
    put_in_project(level, {{to_property, "{dest_map}.tmx@{dest_x},0"}, {start_property, "\r\n0.tmx#Way in\r\n"}});
    EXPECT_EQ(top_down::steps_text(*must(check_map(level[0])).facts_as<top_down::Facts>()->route), "RRR");
    EXPECT_EQ(verdict_of(level[1]), Verdict::safe);
    put_in_project(level, {{to_property, "@0,0"}, {start_property, "9.tmx@0,0"}});
    EXPECT_THAT(error_of(check_map(level[0])), HasSubstr("gulch.start names \"9.tmx\", which does not exist"));
}

TEST(Things, BadInputNamesTheObject) {
    const auto error_with = [](std::string_view kind, std::string_view name, const std::string& value) {
        DrawnLevel level = dungeon({"S.E"});
        level.add(0, unit_rect({1, 0}), kind, {{name, value}}).name = "Gate";
        return error_of(check_map(level[0]));
    };
    EXPECT_THAT(error_with("warp", to_property, "cave.tmx@3"),
                HasSubstr("the gulch.to of object 1 \"Gate\" is \"cave.tmx@3\", but a place is"));
    EXPECT_THAT(error_with("warp", to_property, "{map}@1,1"),
                HasSubstr("the warp object 1 \"Gate\" has no property \"map\""));
    EXPECT_THAT(error_with("warp", to_property, ""), HasSubstr("the warp object 1 \"Gate\" leads nowhere"));
    EXPECT_THAT(error_with("door", count_property, "two"),
                HasSubstr("the gulch.count of object 1 \"Gate\" is \"two\""));
    EXPECT_THAT(error_with("door", spend_property, "maybe"),
                HasSubstr("object 1 \"Gate\" is \"maybe\", but must be true or false"));
    EXPECT_THAT(error_with("ledge", direction_property, "north"), HasSubstr("must be down, up, left or right"));
}

TEST(Things, PlacesAreReadAsPeopleTypeThem) {
    const Path folder = absolute_path("/game/maps");
    EXPECT_EQ(must(parse_place(" ..\\c#\\a@b.tmx @ 3 , -4 ", folder)),
              (Place{FileRef::parse("..\\c#\\a@b.tmx", folder), Point{3, -4}}));
    EXPECT_EQ(must(parse_place("c#/a.TMX#Door #2", folder)),
              (Place{FileRef::parse("c#/a.TMX", folder), std::string("Door #2")}));
    EXPECT_EQ(place_text(folder / "a.tmx", folder / "b/c.tmx", {1, 2}), "b/c.tmx@1,2");
}

TEST(LinkedPlatformers, ADoorNeedsItsKey) {
    const DrawnLevel::Rows rows{"######", "#..B.#", "bS.B.E", "######"};
    EXPECT_EQ(verdict_of(side_view(rows)[0]), Verdict::safe);
    DrawnLevel without = side_view(rows);
    DrawnLevel::paint(without.maps[0], {0, 2}, '.');
    EXPECT_THAT(
        messages(without[0]),
        ElementsAre(
            "no-route: No input reaches the exit. The door at [3, 1] needs 1 boss key, and none can be reached."));
}

TEST(LinkedPlatformers, ACoinAboveADropIsATrapUnlessItLiesInTheWay) {
    const auto shaft = [](const std::string& top) {
        return side_view(
            {"########", top, "#####.##", "#####.##", "#####.##", "#####.##", "#####.##", "#X....##", "########"})[0];
    };
    EXPECT_THAT(messages(shaft("#c.S..##")),
                ElementsAre(HasSubstr(
                    "without the coin at [1, 1], and there is no way back to it: the exit at [1, 7] stays shut.")));
    EXPECT_THAT(messages(shaft("#S.c..##")), IsEmpty());
}

TEST(LinkedPlatformers, ACheckpointAfterTheLastChanceIsAnError) {
    DrawnLevel level = side_view(
        {"########", "#c.S..##", "#####.##", "#####.##", "#####.##", "#####.##", "#####.##", "#X.C...^", "########"});
    EXPECT_THAT(
        messages(level[0]),
        ElementsAre(HasSubstr("bad-checkpoint: Come back at the checkpoint at [3, 7] without the coin at [1, 1]"),
                    HasSubstr("no-return: ")));
    DrawnLevel::paint(level.maps[0], {3, 7}, '.');
    EXPECT_EQ(verdict_of(level[0]), Verdict::safe);
}

TEST(LinkedPlatformers, WarpsLeadThroughMapsAndAnEndlessFallIsATrap) {
    DrawnLevel level(Mode::platformer, {{"S....", "#####"}, {"....E", "#####"}, {"#.#", "#.#", "#.#", "#.#", "#.#"}});
    set_property(level.add_warp(0, {2, 0}, {1, {0, 0}}).properties, needs_up_property, "true");
    level.add_warp(1, {0, 0}, {0, {2, 0}});
    const Report report = must(check_map(level[0]));
    EXPECT_EQ(headline(report), "Safe: the exit can be reached, and no player gets stuck, in 2 maps");
    EXPECT_TRUE(report.facts_as<platformer::Facts>()->route_is_elsewhere.back());

    level.add_warp(0, {4, 0}, {2, {1, 1}});
    level.add_warp(2, {1, 4}, {2, {1, 1}});
    EXPECT_THAT(messages(level[0]),
                ElementsAre("trap: Take the warp at [4, 0] in 0.tmx, and there is no way to the exit."));
}

} // namespace
} // namespace gulch::test
