#include "core/modes/platformer/rules/designer_units.hpp"
#include "core/modes/platformer/rules/replay.hpp"
#include "tests/support/property.hpp"
#include "tests/support/support.hpp"
#include "tests/unit/platformer/levels.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>
#include <utility>

namespace gulch::platformer {
namespace {

using namespace test;
using testing::HasSubstr;

Map map_with(std::string_view name, std::string value, int tile_pixels = 64) {
    Map map = platformer_map({"...", "S.E", "###"}, tile_pixels);
    set_property(map.properties, name, std::move(value));
    return map;
}

TEST(Physics, DefaultsScaleWithTheTile) {
    EXPECT_EQ(must(read_physics(platformer_map({"SE"}, 64))), (Physics{26, 1, 650, 64, 1520, 3200, 3800, 5600}));
    EXPECT_EQ(must(read_physics(platformer_map({"SE"}, 16))), (Physics{7, 1, 168, 16, 380, 800, 950, 1400}));
    EXPECT_EQ(default_physics({64, 16}), (Physics{26, 1, 650, 16, 380, 800, 3800, 1400}));
}

TEST(Physics, RoundsInExactDecimalWithHalvesUp) {
    const std::pair<const char*, int> cases[] = {{"0.285", 29}, {"1.005", 101},   {"0.28499999999999999999", 28},
                                                 {" 2 ", 200},  {"5e-3", 1},      {"1.25E1", 1250},
                                                 {".5", 50},    {"0.0001e4", 100}};
    for (const auto& [text, units] : cases)
        EXPECT_EQ(must(read_physics(map_with("gulch.gravity", text))).gravity, units) << text;
}

TEST(Physics, ImpossibleFiguresAreNamed) {
    const std::tuple<const char*, const char*, const char*> cases[] = {
        {"gulch.gravity", "heavy", "a number"},      {"gulch.gravity", "0.004", "at least 0.01"},
        {"gulch.gravity", "-1", "at least 0.01"},    {"gulch.friction", "1.5", "whole number"},
        {"gulch.friction", "0", "whole number"},     {"gulch.jump_speed", "64.01", "one tile"},
        {"gulch.max_speed", "63.99", "rounded up"},  {"gulch.max_fall_speed", "1e300", "one tile"},
        {"gulch.acceleration", "1e300", "one tile"}, {"gulch.body_width", "0.01", "at least 0.02"},
        {"gulch.body_height", "1e9", "limit"}};
    for (const auto& [name, text, cause] : cases)
        EXPECT_THAT(error_of(read_physics(map_with(name, text))), testing::AllOf(HasSubstr(name), HasSubstr(cause)));
}

TEST(Physics, WritesOnlyWhatChanged) {
    Map map = map_with("gulch.max_speed", "6.46");
    Physics physics = must(read_physics(map));
    physics.gravity = 71;
    write_physics(map, physics);
    EXPECT_EQ(must(read_physics(map)), physics);
    EXPECT_EQ(find_property(map.properties, "gulch.gravity")->value, "0.71");
    EXPECT_EQ(find_property(map.properties, "gulch.max_speed")->value, "6.46");
    EXPECT_EQ(map.properties.size(), 3U);
}

TEST(Level, FaultsAreNamed) {
    EXPECT_THAT(error_of(read_level(platformer_map({"..E"}))), HasSubstr("no start"));
    EXPECT_THAT(error_of(read_level(platformer_map({"S.."}))), HasSubstr("no exit"));
    EXPECT_THAT(error_of(read_level(platformer_map({"SSE"}))), HasSubstr("[0, 0] and [1, 0]"));
    EXPECT_THAT(error_of(read_level(map_with("gulch.body_width", "70"))), HasSubstr("past the edge"));
    Map low = platformer_map({"#..", "S.E"});
    set_property(low.properties, "gulch.body_height", "16.01");
    EXPECT_THAT(error_of(read_level(low)), HasSubstr("inside a wall"));
}

TEST(Step, MovesAcrossAsIfStepByStep) {
    for_seeds(200, [](Random& random) {
        const Level level = random_level(random);
        const Physics& physics = level.physics;
        State state = start_state(level);
        for (int tick = 0; tick < 100 && state.status == Status::playing; ++tick) {
            const Input input{tick / 12 % 2 == 0 ? 1 : -1, random.chance(20)};
            State probe = state;
            probe.vx =
                std::clamp(state.vx + input.direction * physics.acceleration, -physics.max_speed, physics.max_speed);
            const int stride = probe.vx > 0 ? physics.acceleration : -physics.acceleration;
            for (int left = std::abs(probe.vx) / physics.acceleration; left > 0 && probe.vx != 0; --left) {
                probe.x += stride;
                if (body_fits(level, probe)) continue;
                probe.x -= stride;
                probe.vx = 0;
            }
            state = step(level, state, input);
            ASSERT_EQ(std::pair(state.x, state.vx), std::pair(probe.x, probe.vx));
            ASSERT_TRUE(body_fits(level, state));
        }
    });
}

TEST(Step, JumpsThroughAPlatformAndLandsOnIt) {
    const Level level = platformer_level({"..E", "=..", "S..", "###"});
    const std::vector<State> states = states_of(level, {{{}, 1}, {{0, true}, 1}, {{}, 60}});
    EXPECT_TRUE((states[1] == State{800, 4799, 0, 0, true}));
    EXPECT_TRUE((states[2] == State{800, 4799 - 364, 0, -364, false}));
    EXPECT_TRUE((states.back() == State{800, 1599, 0, 0, true}));
}

TEST(Step, ACeilingStopsTheHead) {
    const std::vector<State> states = states_of(platformer_level({"#.E", "S..", "###"}), {{{0, true}, 2}});
    EXPECT_TRUE((states.back() == State{800, 1600 + 1399, 0, 0, false}));
}

TEST(Step, FrictionStopsAtRest) {
    Level level = platformer_level({"S....E", "######"});
    level.physics.friction = 2;
    const std::vector<State> states = states_of(level, {{{1}, 3}, {{}, 2}});
    EXPECT_EQ(states[4].vx, 7);
    EXPECT_EQ(states[5].vx, 0);
}

TEST(Step, HazardsAndFallsEndTheRunUnlessItIsWon) {
    EXPECT_EQ(states_of(platformer_level({"S^E", "###"}), {{{1}, 60}}).back().status, Status::dead);
    EXPECT_EQ(states_of(platformer_level({"S.E"}), {{{}, 1}}).back().status, Status::dead);
    Level both = platformer_level({"S", "E"});
    both.cells[1].hazard = true;
    both.prepare();
    EXPECT_EQ(states_of(both, {{{}, 1}}).back().status, Status::won);
}

TEST(Replay, KeysAreADirectionThenJump) {
    for (const char* keys : {"", "L", "R", "J", "LJ", "RJ"})
        EXPECT_EQ(keys_text(parse_keys(keys).value()), keys);
    for (const char* keys : {"JL", "LR", "l", "RJJ"})
        EXPECT_FALSE(parse_keys(keys));
}

TEST(Figures, TheJumpIsTheOneThatIsPlayed) {
    const Level level = platformer_level({"S.E", "###"});
    const Jump jump = jump_of(level.physics, level.tile);
    const std::vector<State> states = states_of(level, {{{0, true}, 2}, {{}, 60}});
    const std::vector<UnitPoint> arc = jump_arc(level.physics, 0);
    ASSERT_EQ(std::ssize(arc), jump.ticks + 1);
    for (int tick = 0; tick < jump.ticks; ++tick)
        EXPECT_EQ(arc[tick].y, states[tick + 1].y - states[1].y);
    EXPECT_TRUE(states[jump.ticks + 1].landed && !states[jump.ticks].landed);
    EXPECT_EQ(describe(jump), "2.7 tiles high and 4.93 tiles long");
}

TEST(Figures, AJumpInTilesComesOutAsAsked) {
    for_seeds(100, [](Random& random) {
        const int pixels = 16 << random.below(3);
        const Size tile{pixels * units_per_pixel, pixels * units_per_pixel};
        const double height = random.between(2, 10) / 2.0;
        const double length = random.between(6, 14) / 2.0;
        const Jump jump = jump_of(with_jump(default_physics({pixels, pixels}), tile, height, length), tile);
        EXPECT_GE(jump.height, height);
        EXPECT_NEAR(jump.height, height, 0.05);
        EXPECT_NEAR(jump.length, length, length * 0.08);
    });
}

TEST(Figures, AnyFigureGivesPossiblePhysics) {
    for_seeds(100, [](Random& random) {
        Map map = platformer_map({"SE"});
        const Size tile{1600, 1600};
        const auto figure = [&] { return random.chance(20) ? random.between(-1, 1) * 1e12 : random.fraction() * 2000; };
        Physics physics = with_acceleration(default_physics(map.tile_size), tile, random.between(-5, 300));
        physics = with_jump(with_run_speed(physics, tile, figure()), tile, figure() / 100, figure() / 100);
        write_physics(map, physics);
        EXPECT_EQ(must(read_physics(map)), physics);
    });
}

TEST(Figures, InstantAccelerationStaysInstant) {
    const Size tile{1600, 1600};
    const Physics physics = with_run_speed(with_acceleration(default_physics({16, 16}), tile, tile.width), tile, 120);
    EXPECT_EQ(physics.max_speed, 200);
    EXPECT_EQ(physics.acceleration, 200);
}

} // namespace
} // namespace gulch::platformer
