#include "core/modes/platformer/proof/fix.hpp"

#include "core/modes/platformer/proof/check.hpp"
#include "tests/support/property.hpp"
#include "tests/support/support.hpp"
#include "tests/unit/platformer/levels.hpp"

#include <algorithm>

namespace gulch::platformer {
namespace {

using namespace test;

// The best fix for the level's first finding, which must leave no error or warning.
Fix best_fix(const Drawing& rows, FindingKind kind) {
    const Map map = platformer_map(rows);
    const Report report = must(check(map));
    EXPECT_EQ(report.findings.at(0).kind, kind);
    const Fix fix = must(platformer::fixes_for(map, report, report.findings[0])).at(0);
    const Report after = must(check(applied(map, fix)));
    EXPECT_EQ(after.verdict(), Verdict::safe);
    EXPECT_EQ(after.count(Severity::warning), 0U);
    return fix;
}

TEST(Fix, AddsOnePlatformUnderAnExitThatIsTooHigh) {
    const Fix fix = best_fix({".....E", "....==", "......", "......", "S.....", "######"}, FindingKind::no_route);
    ASSERT_EQ(fix.changes.size(), 1U);
    EXPECT_EQ(fix.changes[0].kind, Kind::platform);
}

TEST(Fix, BridgesALongGapWithAsFewAsItTakes) {
    const Fix fix =
        best_fix({"S" + std::string(18, '.') + "E", "==" + std::string(16, '.') + "=="}, FindingKind::no_route);
    EXPECT_EQ(fix.changes.size(), 2U);
}

TEST(Fix, OpensAWayOfManyStretches) {
    Drawing rows{"S", "#"};
    for (int pit = 0; pit < 6; ++pit) {
        rows[0] += std::string(24, '.');
        rows[1] += "#######.........########";
    }
    rows[0].back() = 'E';
    EXPECT_EQ(best_fix(rows, FindingKind::no_route).changes.size(), 6U) << "one for each pit";
}

TEST(Fix, OpensAWallWhereItIsThinnest) {
    const Fix fix = best_fix({"########", "...#....", "S.###..E", "########"}, FindingKind::no_route);
    ASSERT_EQ(fix.changes.size(), 1U);
    EXPECT_EQ(fix.changes[0].cell, (Point{3, 1}));
    EXPECT_FALSE(fix.changes[0].kind);
}

TEST(Fix, GivesAPitAWayOut) {
    Drawing rows{"..........", "S........E", "####...###", "####...###", "####...###", "####...###", "##########"};
    EXPECT_EQ(best_fix(rows, FindingKind::trap).changes.size(), 1U);
    rows[5][6] = '^';
    EXPECT_EQ(best_fix(rows, FindingKind::no_return).changes.size(), 1U);
}

// All that `fix` changes in a level with these properties, which must be unsafe before and safe after.
Fix whole_fix(const Drawing& rows, std::initializer_list<std::pair<const char*, const char*>> properties) {
    Map map = platformer_map(rows);
    for (const auto& [name, value] : properties)
        set_property(map.properties, name, value);
    EXPECT_EQ(must(check(map)).verdict(), Verdict::unsafe);
    const FixedMap fixed = must(fix_map(map));
    EXPECT_EQ(must(check(fixed.map)).verdict(), Verdict::safe);
    return fixed.fix;
}

TEST(Fix, MakesUpForGroundThatAWayOutTakesFromTheRoute) {
    // The tall body cannot pass under the lower block on the right, which is also a step to the exit.
    const Drawing rows{"......E......", ".............", ".......=.....", ".......=#....",
                       "..#......#...", ".=.........=S", "#############"};
    whole_fix(rows, {{"gulch.body_height", "30"}, {"gulch.jump_speed", "3.1"}, {"gulch.max_speed", "2.4"}});
}

TEST(Fix, TakesAHazardOutOfTheBodyAtTheStart) {
    const Fix fix = whole_fix({"^...", "S..E", "####"}, {{"gulch.body_height", "24"}});
    ASSERT_EQ(fix.changes.size(), 1U);
    EXPECT_EQ(fix.changes[0].cell, (Point{0, 0}));
}

TEST(Fix, LeadsAWideBodyToAnExitAtTheEdge) {
    const Fix fix = whole_fix({"#######", "..S.#.E", "#######"}, {{"gulch.body_width", "20"}});
    ASSERT_EQ(fix.changes.size(), 1U);
    EXPECT_EQ(fix.changes[0].cell, (Point{4, 1}));
}

TEST(Fix, PutsHazardsInATrapThatNothingCanLeadOutOf) {
    const Fix fix = whole_fix({"...S..E", "..#####", "..#####", "#######"}, {{"gulch.jump_speed", "2"}});
    ASSERT_FALSE(fix.changes.empty());
    for (const CellChange& change : fix.changes)
        EXPECT_EQ(change.kind, Kind::hazard) << change.description;
}

TEST(Fix, MendsRandomCaves) {
    int unsafe = 0;
    for_seeds(25, [&](Random& random) {
        Drawing rows(10, std::string(14, '#'));
        for (int y = 1; y < 9; ++y)
            std::ranges::generate(rows[y], [&] { return "###=^..........."[random.below(16)]; });
        rows[random.between(1, 8)][0] = 'S';
        rows[random.between(1, 8)][13] = 'E';
        Map map = platformer_map(rows);
        set_property(map.properties, "gulch.acceleration", "0.42");
        unsafe += must(check(map)).verdict() == Verdict::unsafe;
        EXPECT_EQ(must(check(must(fix_map(map)).map)).verdict(), Verdict::safe) << testing::PrintToString(rows);
    });
    EXPECT_GT(unsafe, 10);
}

} // namespace
} // namespace gulch::platformer
