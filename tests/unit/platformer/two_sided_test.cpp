#include "core/modes/platformer/proof/two_sided.hpp"

#include "core/modes/platformer/proof/bound.hpp"
#include "tests/support/property.hpp"
#include "tests/support/support.hpp"
#include "tests/unit/platformer/levels.hpp"
#include "tests/unit/platformer/plain_search.hpp"

#include <cmath>
#include <cstdlib>
#include <map>
#include <ranges>
#include <set>

namespace gulch::platformer {
namespace {

using namespace test;

bool has_trap(const PlainSearch& plain) {
    for (std::size_t index = 0; index < plain.states.size(); ++index)
        if (!plain.can_win[index] && !plain.can_die[index]) return true;
    return false;
}

// Whatever is claimed must be true. Returns whether the level is decided.
bool expect_nothing_false(const Level& level, const Proof& proof, const PlainSearch& plain) {
    EXPECT_EQ(proof.halt, Halt::none);
    if (!proof.facts.exit_reachable) return false;
    EXPECT_EQ(*proof.facts.exit_reachable, plain.can_win[0] != 0);
    for (const Point cell : proof.unreachable)
        EXPECT_FALSE(plain.footholds.contains(cell) && level.pieces.empty() && level.movers.empty());
    if (!*proof.facts.exit_reachable) return true;

    const std::vector<State> route = states_of(level, proof.facts.route);
    EXPECT_EQ(route.back().status, Status::won);
    EXPECT_EQ(route[route.size() - 2].status, Status::playing);
    for (const DeadEnd& trap : proof.traps) {
        const std::size_t end = plain.index_of(states_of(level, trap.replay).back());
        EXPECT_FALSE(plain.can_win[end] || plain.can_die[end]);
    }
    for (const DeadEnd& no_return : proof.no_return) {
        const std::size_t end = plain.index_of(states_of(level, no_return.replay).back());
        EXPECT_TRUE(!plain.can_win[end] && plain.can_die[end] && plain.states[end].landed && plain.states[end].vx == 0);
    }
    if (!proof.traps.empty()) return true;
    EXPECT_TRUE(!proof.doubts.empty() || !has_trap(plain)) << "a false safe";
    return proof.doubts.empty();
}

// GULCH_RANDOM_LEVELS makes the tests longer.
int level_count() {
    const char* wanted = std::getenv("GULCH_RANDOM_LEVELS");
    return static_cast<int>(parse_integer(wanted ? wanted : "").value_or(few_levels() ? 5 : 50));
}

// Each mechanic alone, and then mixes of them.
class TwoSided : public testing::TestWithParam<int> {
protected:
    static Level level_for(Random& random) {
        random = Random(random.next() + GetParam());
        std::set<Mechanic> mechanics;
        for (int count = GetParam() < mechanic_count ? 1 : random.between(2, 5); count > 0; --count)
            mechanics.insert(
                static_cast<Mechanic>(GetParam() < mechanic_count ? GetParam() : random.below(mechanic_count)));
        return random_level_with(random, mechanics);
    }
};

TEST_P(TwoSided, AgreesWithAPlainSearch) {
    int undecided = 0, undecided_by_two_sides = 0, safe = 0;
    for_seeds(level_count(), [&](Random& random) {
        const Level level = level_for(random);
        const PlainSearch plain(level);
        // These levels are small enough for the last resort, which must not hide a fault of the two sides.
        const Proof proof = prove(level, {}, {.plain_states = 0});
        if (!expect_nothing_false(level, proof, plain)) {
            ++undecided_by_two_sides;
            undecided += !expect_nothing_false(level, prove(level), plain);
        }
        if (wins_from_everywhere(level, {})) {
            EXPECT_TRUE(plain.can_win[0] && !has_trap(plain)) << "a false quick safe";
        }
        safe += proof.facts.exit_reachable == true && proof.traps.empty() && proof.doubts.empty();
    });
    RecordProperty("undecided_by_two_sides", undecided_by_two_sides);
    if (few_levels()) return;
    EXPECT_LT(undecided * 50, level_count());
    EXPECT_LT(undecided_by_two_sides * 5, level_count());
    EXPECT_GT(safe * 10, level_count()) << "too few of the levels are safe to tell";
}

TEST(BothSides, AgreeWithAPlainSearchOnBasicLevelsToo) {
    int shown_safe = 0;
    for_seeds(few_levels() ? 20 : 200, [&](Random& random) {
        const Level level = random_level(random);
        const PlainSearch plain(level);
        expect_nothing_false(level, prove_from_both_sides(level, {}, {.plain_states = 0}, Extras::all), plain);
        if (!wins_from_everywhere(level, {})) return;
        ++shown_safe;
        EXPECT_TRUE(plain.can_win[0] && !has_trap(plain)) << "a false quick safe";
    });
    EXPECT_GT(shown_safe, few_levels() ? 0 : 20);
}

TEST_P(TwoSided, TheBoundHoldsEveryFloorThatCanBeStoodOn) {
    for_seeds(level_count(), [](Random& random) {
        const Level level = level_for(random);
        const PlainSearch plain(level);
        Budget budget({}, {});
        const RestPlaces places(level, start_state(level), budget);
        const Bound found = bound(
            places, {.bucket = std::array{1, 9, 75}[random.below(3)], .follows_pushes = random.chance(50)}, budget);
        EXPECT_TRUE(found.may_win || !plain.can_win[0]);
        EXPECT_TRUE(found.may_die || !plain.can_die[0]);
        for (const State& state : plain.states) {
            const Strip& strip = level.terrain->at(state.x);
            ASSERT_TRUE(body_fits(level, state));
            if (const Floor* floor = strip.floor_at(state.y); floor && state.landed) {
                ASSERT_TRUE(found.floors[strip.number_of(*floor)]) << state.x << ", " << state.y;
            }
            if (const auto place = places.bounce_at(state)) {
                ASSERT_THAT(found.places, testing::Contains(*place));
            }
        }
    });
}

TEST(BothSides, ABoundThatFollowsPushesHoldsEveryPointOfEveryFlight) {
    int with_wall_jumps = 0;
    for_seeds(2 * level_count(), [&](Random& random) {
        const Level level = random_level_with(
            random, {Mechanic::wall_jump, Mechanic::air_control, static_cast<Mechanic>(random.below(mechanic_count))});
        with_wall_jumps += level.physics.has_wall_jump();
        Budget budget({}, {});
        const RestPlaces places(level, start_state(level), budget);
        const Bound found = bound(places, {.shades = true, .follows_pushes = true}, budget);
        std::multimap<Units, RectF> by_height;
        for (const RectF& part : found.flight)
            by_height.emplace(std::lround(part.y * units_per_pixel), part);
        for (const State& state : PlainSearch(level).states | std::views::drop(1)) {
            const auto [first, end] = by_height.equal_range(state.y);
            const double x = (static_cast<double>(state.x) + 0.5) / units_per_pixel;
            ASSERT_TRUE(
                state.landed ||
                std::any_of(first, end, [&](const auto& row) { return row.second.x < x && x < row.second.right(); }))
                << state.x << ", " << state.y;
        }
    });
    EXPECT_GT(with_wall_jumps, level_count());
}

INSTANTIATE_TEST_SUITE_P(Mechanics, TwoSided, testing::Range(0, mechanic_count + 4));

} // namespace
} // namespace gulch::platformer
