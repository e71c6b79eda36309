#include "core/edit/objects.hpp"
#include "tests/unit/edit/rule_sketch.hpp"

#include <algorithm>

namespace gulch::test {
namespace {

using namespace automap;

Rows mapped(const RuleSketch& sketch, const Rows& rows) {
    ScratchMap scratch = drawn_map(rows);
    must(apply_rules(scratch.map, sketch.rules()));
    return scratch.rows();
}

RuleSketch replacing(const Rows& input, const Rows& output) {
    return RuleSketch({{"input_Ground", input}, {"output_Ground", output}});
}

TEST(AutoMap, SpecialTilesMatchAndErase) {
    EXPECT_EQ(mapped(replacing({"1E"}, {"E2"}), {"1.11"}), Rows{".211"});
    EXPECT_EQ(mapped(replacing({"1F"}, {"5"}), {"1.13"}), Rows{"1.53"});
    EXPECT_EQ(mapped(replacing({"1O"}, {"5"}), {"1.113"}), Rows{"5.153"});
    EXPECT_EQ(mapped(replacing({"E1O"}, {".5"}), {".1..13"}), Rows{".1..53"});
    EXPECT_EQ(mapped(replacing({"1I2"}, {".5"}), {"1.2172"}), Rows{"152152"});
    RuleSketch negated = replacing({"12"}, {"5"});
    negated.add("input_Ground", {".N"});
    EXPECT_EQ(mapped(negated, {"1213"}), Rows{"1253"});
}

TEST(AutoMap, LayersOfOneIndexMixAndIndicesDoNot) {
    EXPECT_EQ(
        mapped(RuleSketch({{"input_Ground", {"11"}}, {"input_Ground", {"22"}}, {"output_Ground", {"5"}}}), {"12.22"}),
        Rows{"52.52"});
    EXPECT_EQ(
        mapped(RuleSketch({{"input1_Ground", {"11"}}, {"input2_Ground", {"22"}}, {"output_Ground", {"5"}}}), {"12.22"}),
        Rows{"12.52"});
    EXPECT_EQ(mapped(RuleSketch({{"InputNot_Ground", {"1"}}, {"Output_Ground", {"5"}}}), {"12."}), Rows{"155"});
}

TEST(AutoMap, OnlyRulesInOrderSeeEarlierOutput) {
    EXPECT_EQ(mapped(replacing({"1.2"}, {"2.3"}), {"12"}), Rows{"23"});
    EXPECT_EQ(mapped(replacing({"1.2"}, {"2.3"}).with("MatchInOrder"), {"12"}), Rows{"33"});
    EXPECT_EQ(mapped(replacing({"1E"}, {".1"}).with("MatchInOrder"), {".1...2."}), Rows{".11112."});
}

TEST(AutoMap, InAnOldRuleMapABlankIsAnyTileThatTheRuleDoesNotName) {
    RuleSketch old = replacing({"1."}, {"5."});
    old.add("regions", {"99"});
    EXPECT_EQ(mapped(old, {"1.1121"}), Rows{"1.1521"});
}

TEST(AutoMap, OptionsLimitWhereRulesApply) {
    EXPECT_EQ(mapped(replacing({"1"}, {"2"}).with("ModX", "3").with("OffsetX", "1"), {"11111"}), Rows{"12112"});
    EXPECT_EQ(mapped(replacing({"11"}, {"23"}).with("NoOverlappingOutput"), {"11111"}), Rows{"23231"});
    EXPECT_EQ(mapped(replacing({"E1"}, {".2"}), {"11"}), Rows{"11"});
    EXPECT_EQ(mapped(replacing({"E1"}, {".2"}).with("MatchOutsideMap"), {"11"}), Rows{"21"});
    EXPECT_EQ(mapped(replacing({"31"}, {".2"}).with("WrapBorder"), {"113"}), Rows{"213"});
    EXPECT_EQ(mapped(replacing({"11"}, {".2"}).with("OverflowBorder"), {"13"}), Rows{"23"});

    RuleSketch sketch = replacing({"1.2"}, {"3.4"});
    Object area{.position = {64, 0}, .size = {32, 16}};
    set_property(area.properties, "Disabled", "true", PropertyType::boolean);
    must(add_object(sketch.map, add_layer(sketch.map, LayerType::objects, "rule_options"), area));
    EXPECT_EQ(mapped(sketch, {"12"}), Rows{"32"});
}

TEST(AutoMap, ChanceFollowsTheProbabilities) {
    RuleSketch sketch({{"input_Ground", {"1"}}, {"output1_Ground", {"2"}}, {"output3_Ground", {}}});
    set_property(sketch.add("output2_Ground", {"3"}).properties, "Probability", "3");
    const std::string row = mapped(sketch.with("Probability", "0.8"), {std::string(4000, '1')}).front();
    EXPECT_NEAR(std::ranges::count(row, '1'), 800, 100);
    EXPECT_NEAR(std::ranges::count(row, '2'), 800, 100);
    EXPECT_NEAR(std::ranges::count(row, '3'), 2400, 100);
}

TEST(AutoMap, LockedLayersStay) {
    ScratchMap scratch = drawn_map({"1"});
    find_layer(scratch.map, scratch.ground)->locked = true;
    must(apply_rules(scratch.map, replacing({"1"}, {"2"}).with("DeleteTiles").rules()));
    EXPECT_EQ(scratch.rows(), Rows{"1"});
    must(apply_rules(scratch.map, replacing({"1"}, {"2"}).with("IgnoreLock").rules()));
    EXPECT_EQ(scratch.rows(), Rows{"2"});
}

TEST(AutoMap, TheMapGainsOnlyTheLayersAndTilesetsThatItNeeds) {
    RuleSketch sketch({{"input_Ground", {"1"}}});
    sketch.map.tilesets.push_back(unopened_sheet("forest", 200));
    Layer& output = sketch.add("output_Trees", {});
    output.tiles()->cells.set({}, Gid{202});
    set_property(output.properties, "collides", "true");
    ScratchMap scratch = drawn_map({"2."});
    const Map before = scratch.map;
    must(apply_rules(scratch.map, sketch.rules()));
    EXPECT_TRUE(scratch.map == before);

    scratch.draw({"21"});
    must(apply_rules(scratch.map, sketch.rules()));
    const Layer& trees = scratch.map.layers.back();
    EXPECT_EQ(trees.name, "Trees");
    EXPECT_NE(find_property(trees.properties, "collides"), nullptr);
    ASSERT_EQ(scratch.map.tilesets.size(), 2U);
    EXPECT_EQ(trees.tiles()->cells.at({1, 0}), scratch.map.tilesets[1].gid_of(2));
}

TEST(AutoMap, ObjectsArePlacedWithTheirOwnIdsAndDeletedAgain) {
    RuleSketch sketch({{"input_Ground", {"..1"}}});
    must(add_object(sketch.map, add_layer(sketch.map, LayerType::objects, "output_Things"),
                    {.name = "torch", .position = {70, 4}, .size = {8, 8}}));
    ScratchMap scratch = drawn_map({"1.", ".1"});
    const auto things = [&] { return *find_layer(scratch.map, scratch.things)->objects()->objects; };
    must(apply_rules(scratch.map, sketch.rules()));
    ASSERT_EQ(things().size(), 2U);
    EXPECT_EQ(things()[1]->position, (PointF{38, 20}));
    EXPECT_NE(things()[0]->id, things()[1]->id);

    const Map before = scratch.map;
    scratch.draw({"11"});
    must(follow_stroke(scratch.map, before, sketch.with("AutomappingRadius", "2").rules()));
    EXPECT_EQ(things().size(), 3U);
    scratch.draw({"22"});
    must(apply_rules(scratch.map, sketch.with("DeleteTiles").rules()));
    EXPECT_EQ(things().size(), 1U);
}

TEST(AutoMap, AStrokeReachesAsFarAsItsRulesLead) {
    std::vector<RuleMap> rules = RuleSketch({{"input_Ground", {"1"}}, {"output_Marks", {"I2"}}}).rules();
    rules.append_range(RuleSketch({{"input_Marks", {"2"}}, {"output_Ground", {"3"}}}).rules());
    ScratchMap scratch = drawn_map({"1....."});
    const Map before = scratch.map;
    scratch.draw({"1..1.."});
    must(follow_stroke(scratch.map, before, rules));
    EXPECT_EQ(scratch.rows(), Rows{"1..13."});
}

TEST(AutoMap, AStrokeLeavesWhatALaterRuleFinished) {
    const auto rules = RuleSketch({{"input_Ground", {"1I.21"}}, {"output_Art", {"3...4"}}}).rules();
    ScratchMap scratch = drawn_map({"21.."});
    must(apply_rules(scratch.map, rules));
    const Map before = scratch.map;
    scratch.draw({"215."});
    must(follow_stroke(scratch.map, before, rules));
    EXPECT_EQ(scratch.rows(scratch.map.layers.back().key), Rows{".4.."});
}

TEST(AutoMap, ABadRuleMapSaysWhy) {
    EXPECT_THAT(error_of(read_rules(ScratchMap().map)), testing::HasSubstr("\"Ground\" is not named as in a rule map"));
    EXPECT_THAT(error_of(read_rules(RuleSketch({{"input_a", {"1"}}}).map)), testing::HasSubstr("output_NAME"));
    EXPECT_THAT(replacing({"1"}, {"2"}).with("ModX", "often").rules()[0].warnings.at(0).cause,
                testing::HasSubstr("often"));
}

// Every rule at every place, one cell at a time. The rules have one input and one output, both on `cells`.
CellGrid plainly_mapped(CellGrid cells, Size size, const RuleMap& rules) {
    const CellGrid before = cells;
    const auto wrapped = [&](Point cell) {
        return rules.border == Border::wrapped ? Point{floor_mod(cell.x, size.width), floor_mod(cell.y, size.height)}
                                               : cell;
    };
    const auto holds = [&](const Condition& condition, Point place) {
        Point cell = wrapped(place + condition.cell);
        if (rules.border == Border::repeated)
            cell = {std::clamp(cell.x, 0, size.width - 1), std::clamp(cell.y, 0, size.height - 1)};
        const Gid gid = rules.in_order ? cells.at(cell) : before.at(cell);
        return condition.excludes !=
               std::ranges::any_of(condition.patterns, [&](auto each) { return rules.patterns[each].gid == gid; });
    };
    const Rect whole = Rect::at({}, size);
    for (const Rule& rule : rules.rules)
        for (int y = 1 - rule.area.height; y < size.height; ++y)
            for (int x = 1 - rule.area.width; x < size.width; ++x) {
                const Point place{x, y};
                if (rules.border == Border::closed && !whole.contains(Rect::at(place, rule.area.size()))) continue;
                if (!std::ranges::all_of(rule.inputs[0], [&](const Condition& each) { return holds(each, place); }))
                    continue;
                for (const auto& [at, tile] : rule.always[0].cells)
                    if (whole.contains(wrapped(place + at))) cells.set(wrapped(place + at), rules.tiles[tile]);
            }
    return cells;
}

TEST(AutoMap, AgreesWithAPlainSearch) {
    for_seeds(100, [](Random& random) {
        Rows input(48, std::string(12, '.')), output = input;
        for (int top = 0; top < 48; top += 12) {
            const Size size{random.between(1, random.chance(20) ? 11 : 3),
                            random.between(1, random.chance(20) ? 11 : 3)};
            for (int y = 0; y < size.height; ++y)
                input[top + y].replace(0, size.width, size.width, 'I');
            for (int count = 0; count < 3; ++count) {
                input[top + random.below(size.height)][random.below(size.width)] = "123EFO"[random.below(6)];
                output[top + random.below(size.height)][random.below(size.width)] = "123E"[random.below(4)];
            }
        }
        RuleSketch sketch = replacing(input, output);
        sketch.with(std::array{"MatchInOrder", "MatchOutsideMap", "OverflowBorder", "WrapBorder"}[random.below(4)]);
        sketch.with("MatchInOrder", random.chance(50) ? "true" : "false");
        ScratchMap scratch(Orientation::orthogonal, {random.between(1, 45), random.between(1, 45)});
        scratch.scatter(random, Rect::at({}, scratch.map.size), 75, 3);
        const CellGrid expected = plainly_mapped(scratch.cells(), scratch.map.size, sketch.rules()[0]);
        must(apply_rules(scratch.map, sketch.rules()));
        EXPECT_THAT(scratch.cells().differences(expected), testing::IsEmpty());
    });
}

} // namespace
} // namespace gulch::test
