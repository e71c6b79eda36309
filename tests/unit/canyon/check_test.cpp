#include "core/level/check.hpp"
#include "core/level/fix.hpp"
#include "core/modes/canyon/proof/check.hpp"
#include "core/modes/canyon/proof/pockets.hpp"
#include "tests/support/canyons.hpp"
#include "tests/support/property.hpp"
#include "tests/support/support.hpp"
#include "tests/unit/canyon/plain_search.hpp"

#include <algorithm>

namespace gulch::canyon {
namespace {

using test::canyon_map;
using test::error_of;
using test::must;
using test::region_object;
using test::Sketch;
using testing::ElementsAre;
using testing::HasSubstr;

const Sketch clear{"...", "...", "...", "..."};
// Its right cell in row 2 is a pocket beside a wall or `post`.
const Sketch nook{"...", "..o", ".#.", "..."};
const Sketch post{"...", "...", "#..", "..."};

TEST(CanyonCheck, SaysWhatIsWrongWhatCausesItAndHowLikelyItIs) {
    Map map = canyon_map({clear, nook, post}, 2);
    region_object(map, 1).name = "Nook";
    const Report report = must(check_map(map));
    ASSERT_EQ(report.findings.size(), 1);
    EXPECT_THAT(report.findings[0].cells, ElementsAre(Point{5, 2}));
    EXPECT_EQ(report.findings[0].message,
              "Region 1 \"Nook\", row 2: a player who is out of bullets is stuck behind a breakable tile. "
              "It happens with the wall or region 2 on its right. About 44% of bands have it.");
    EXPECT_EQ(headline(report), "Unsafe: 4 of 9 bands hold an ammo trap");
    EXPECT_THAT(std::any_cast<const Facts&>(report.facts).holds_pocket, ElementsAre(false, true, false));
}

TEST(CanyonCheck, TheGunDecidesWhatABreakableIs) {
    EXPECT_EQ(must(check_map(canyon_map({nook}, 1, 0))).findings.at(0).kind, FindingKind::trap);
    EXPECT_EQ(must(check_map(canyon_map({nook}, 1, 1))).findings.at(0).kind, FindingKind::ammo_trap);
    EXPECT_EQ(must(check_map(canyon_map({nook}, 1, endless_ammo))).verdict(), Verdict::safe);
}

TEST(CanyonCheck, DecidesPoolsWithTooManyBandsToCount) {
    const Report safe = must(check_map(canyon_map(std::vector(40, clear), 21)));
    EXPECT_EQ(safe.verdict(), Verdict::safe);
    EXPECT_EQ(std::any_cast<const Facts&>(safe.facts).bands, std::nullopt);
    const Report unsafe = must(check_map(canyon_map({clear, nook, post}, 21)));
    EXPECT_EQ(unsafe.findings.size(), 1);
    EXPECT_EQ(std::any_cast<const Facts&>(unsafe.facts).bands, 10'460'353'203);
    EXPECT_THAT(to_json(unsafe, "a.tmx"), HasSubstr("\"bands_with_trap\":null"));
}

TEST(CanyonCheck, NamesTilesWithoutAKindInRegionsInUse) {
    Map map = canyon_map({{"?#", "c."}, {"??", "oo"}}, 1);
    set_property(region_object(map, 1).properties, weight_property, "0");
    const Report report = must(check_map(map));
    EXPECT_THAT(assumption_lines(report),
                testing::IsSupersetOf({"Cells: 1 solid, 0 breakable, 1 cow, 0 ammo.",
                                       "1 tile has no kind and counts as empty: tile 3 of \"kinds\" (at [0, 0])."}));
}

TEST(CanyonCheck, APoolThatBreaksTheRulesNamesTheObject) {
    const auto error_after = [](auto change) {
        Map map = canyon_map({clear, clear}, 2);
        region_object(map, 1).name = "Gate";
        change(map, region_object(map, 1));
        return error_of(check_map(map));
    };
    const std::string gate = "region 1 (object 2 \"Gate\") ";
    EXPECT_THAT(error_after([](Map&, Object& o) { o.size.width = 32; }), HasSubstr(gate + "is 2 x 4 cells"));
    EXPECT_THAT(error_after([](Map&, Object& o) { o.position.x -= 3; }), HasSubstr(gate + "is off the grid"));
    EXPECT_THAT(error_after([](Map&, Object& o) { o.position.y = 16; }), HasSubstr(gate + "reaches outside"));
    EXPECT_THAT(error_after([](Map&, Object& o) { o.shape = Shape::ellipse; }), HasSubstr(gate + "must be a rect"));
    EXPECT_THAT(error_after([](Map&, Object& o) { set_property(o.properties, weight_property, "-2"); }),
                HasSubstr(gate + "has the negative weight -2"));
    EXPECT_THAT(error_after([](Map&, Object& o) { set_property(o.properties, weight_property, "often"); }),
                HasSubstr("\"often\", which is not a number"));
    EXPECT_THAT(error_after([](Map& map, Object&) {
                    for (const int number : {0, 1})
                        set_property(region_object(map, number).properties, weight_property, "0");
                }),
                HasSubstr("no region is in use"));
    EXPECT_THAT(error_after([](Map& map, Object&) { map.layers.pop_back(); }), HasSubstr("has no regions"));
    EXPECT_THAT(error_after([](Map& map, Object&) { set_property(map.properties, lanes_property, "22"); }),
                HasSubstr("limit of 64 x 64"));
    EXPECT_THAT(error_after([](Map& map, Object&) { set_property(map.properties, ammo_property, "-2"); }),
                HasSubstr("gulch.ammo is -2"));
    EXPECT_THAT(error_after([](Map& map, Object&) { map.tilesets[0].tileset.edit().tiles.clear(); }),
                HasSubstr("nothing would block a player"));
}

TEST(CanyonCheck, TheFloorNeverBlocksAndNeedNotBeTidy) {
    Map map = canyon_map({clear, {"###", "###", "###", "###"}}, 2);
    region_object(map, 1) = test::marked_object("floor", {50, 0, 100, 60});
    const Report report = must(check_map(map));
    EXPECT_EQ(report.verdict(), Verdict::safe);
    EXPECT_EQ(std::any_cast<const Facts&>(report.facts).pool.floor, (Rect{3, 0, 3, 4}));
}

TEST(Report, AWarningIsAnErrorOnlyWhenStrict) {
    Report report{.findings = {{.severity = Severity::note}}, .finished = true};
    EXPECT_EQ(strict(report).verdict(), Verdict::safe);
    report.findings.push_back({.severity = Severity::warning});
    EXPECT_EQ(report.verdict(), Verdict::safe);
    EXPECT_EQ(strict(report).verdict(), Verdict::unsafe);
}

TEST(NeverFalselySafe, NotWithoutAFinishedProof) {
    EXPECT_EQ(Report{}.verdict(), Verdict::undecided);
    std::stop_source stopped;
    stopped.request_stop();
    for (const Task& task : {Task{.stop = stopped.get_token()}, Task{.deadline = std::chrono::steady_clock::now()}})
        for (const Sketch& region : {clear, nook}) {
            const Map map = canyon_map({region}, 3);
            EXPECT_EQ(must(check_map(map, task)).verdict(), Verdict::undecided);
            EXPECT_EQ(must(fix_map(map, task)).report.verdict(), Verdict::undecided);
        }
}

TEST(NeverFalselySafe, NotWhereverTheStepsRunOut) {
    test::for_seeds(40, [](Random& random) {
        const Shapes shapes(must(read_pool(random_canyon(random, 30, {3, 4}))));
        const bool has_pocket = !list_pockets(shapes, {}).pockets.empty();
        const PocketVisitor until_first{[](const PocketKey&) { return true; }, [](const Pocket&) { return false; }};
        const Task task;
        for (int steps = 0; steps < 100 && has_pocket; ++steps) {
            Effort effort(task, steps);
            EXPECT_FALSE(search_pool(Reach(shapes), until_first, effort));
        }
    });
}

TEST(NeverFalselySafe, NotWithAMissingTilesetOrTemplate) {
    Map map = canyon_map({post}, 1);
    Object instance{.template_file = FileRef{.written = "barrel.tx"}};
    Map with_template = map;
    with_template.layers[1].objects()->objects.edit().emplace_back(instance);
    EXPECT_THAT(error_of(check_map(with_template)), HasSubstr("template \"barrel.tx\""));
    map.tilesets.push_back({.first_gid = 10, .file = {.written = "rocks.tsx"}, .missing = true});
    map.layers[0].tiles()->cells.set({1, 1}, {12});
    EXPECT_THAT(error_of(check_map(map)), HasSubstr("tileset \"rocks.tsx\" is missing"));
}

bool removes_only(const Map& fixed, const Report& before, const Finding& finding) {
    std::set<PocketKey> allowed = keys_of(before);
    allowed.erase({finding.cells, finding.kind, finding.seam});
    return std::ranges::includes(allowed, keys_of(must(check_map(fixed))));
}

bool one_change_would_do(const Map& map, const Report& report, const Finding& finding) {
    for (int cell = 0; cell < area(map.size); ++cell)
        for (const Gid gid : {Gid{}, test::cactus, test::barrel}) {
            Map changed = map;
            changed.layers[0].tiles()->cells.set({cell % map.size.width, cell / map.size.width}, gid);
            if (removes_only(changed, report, finding)) return true;
        }
    return false;
}

TEST(CanyonFix, RemovesTheFindingAddsNoOtherAndIsSmallest) {
    int larger = 0;
    test::for_seeds(80, [&](Random& random) {
        const Map map = random_canyon(random, 9, {3, 4});
        const Report report = must(check_map(map));
        if (report.findings.empty()) return;
        const Finding& finding = report.findings[random.below(static_cast<int>(report.findings.size()))];
        const std::vector<Fix> fixes = must(fixes_for(map, report, finding));
        ASSERT_FALSE(fixes.empty());
        for (const Fix& fix : fixes)
            EXPECT_TRUE(removes_only(applied(map, fix), report, finding));
        if (fixes[0].changes.size() == 1) return;
        EXPECT_FALSE(one_change_would_do(map, report, finding));
        ++larger;
    });
    EXPECT_GT(larger, 2);
}

TEST(CanyonFix, MakesAnyPoolOfTilesSafe) {
    test::for_seeds(40, [](Random& random) {
        const Map map = random_canyon(random, 27, {3, 5});
        const FixedMap fixed = must(fix_map(map));
        EXPECT_EQ(fixed.report.verdict(), Verdict::safe);
        EXPECT_EQ(fixed.map, applied(map, fixed.fix));
    });
}

TEST(CanyonFix, SaysWhenTheArtWouldDiffer) {
    Map map = canyon_map({nook}, 1);
    EXPECT_EQ(must(fix_map(map)).fix.changes.at(0).caution, "");
    map.layers.insert(map.layers.begin(), {.name = "Art", .content = *map.layers[0].tiles()});
    set_property(map.layers[0].properties, kind_property, "none");
    map.layers[1].visible = false;
    const CellChange change = must(fix_map(map)).fix.changes.at(0);
    EXPECT_EQ(change.description, "Region 0 at [2, 1]: remove the breakable tile from layer \"Level\"");
    EXPECT_THAT(change.caution, HasSubstr("repaint layer \"Art\""));
}

TEST(CanyonFix, LeavesGroundWhereALayerHasItsOwn) {
    const FixedMap fixed = must(fix_map(canyon_map({{"???", "??o", "?#?", "???"}}, 1)));
    EXPECT_EQ(fixed.map.layers[0].tiles()->cells.at({2, 1}), test::pebble);
}

TEST(CanyonFix, RemovesAnObjectOfOneCellButNoLargerOne) {
    Map map = canyon_map({{".", ".", "."}}, 1);
    map.layers[1].objects()->objects.edit().emplace_back(test::marked_object("solid", {0, 16, 16, 16}));
    EXPECT_EQ(must(fix_map(map)).report.verdict(), Verdict::safe);
    region_object(map, 1).size.height = 32;
    const FixedMap unfixable = must(fix_map(map));
    EXPECT_EQ(unfixable.report.verdict(), Verdict::unsafe);
    EXPECT_EQ(unfixable.map, map);
}

} // namespace
} // namespace gulch::canyon
