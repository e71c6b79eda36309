#include "core/level/check.hpp"
#include "playtest/canyon/aliens.hpp"
#include "playtest/canyon/game.hpp"
#include "tests/support/property.hpp"
#include "tests/support/support.hpp"
#include "tests/unit/playtest/playables.hpp"

#include <algorithm>
#include <set>

namespace gulch::test {
namespace {

using play::Alien;
using play::CanyonState;

play::Run practise(const Map& map, std::uint32_t seed = 1) {
    return must(play::Run::start(playable_of(map), {.seed = seed, .practice = true}));
}

const CanyonState& state_of(const play::Run& run) {
    return *run.game().state_as<play::CanyonState>();
}

void advance(CanyonState& state, const canyon::Pool& pool, const play::Setup& setup, play::Keys keys) {
    ++state.tick;
    state.advance({.rules = pool}, setup, keys);
}

// A timed game whose aliens the test places itself.
struct Arena {
    canyon::Pool pool;
    CanyonState state{pool, {}};

    explicit Arena(const std::vector<std::string>& rows) : pool(must(canyon::read_pool(drawn_canyon(rows)))) {
        state.next_alien = play::max_run_ticks;
    }
    void land_alien(Point place) { state.aliens.push_back({place, place, Alien::Doing::walking, state.tick}); }
    void play(play::Keys keys, int ticks = play::move_ticks) {
        for (int tick = 0; tick < ticks; ++tick)
            advance(state, pool, {}, tick == 0 ? keys : play::Keys{});
    }
};

TEST(Canyon, AStepTakesEightTicksAndABlockedOneNone) {
    play::Run run = practise(drawn_canyon({"..#."}));
    run.play({.forward = true});
    EXPECT_EQ(state_of(run).world.player, (Point{2, 0}));
    for (int tick = 0; tick < 9; ++tick) {
        run.play({.left = true});
        EXPECT_EQ(state_of(run).world.player.x, tick < 8 ? 1 : 0);
    }
}

TEST(Canyon, TheCameraMovesOnlyWhenThePlayerReachesAnOuterColumn) {
    play::Run run = practise(sample_map("canyon/canyon.tmx"));
    std::vector<int> cameras;
    for (const char move : std::string_view("RRRLLLL")) {
        play_moves(run, {&move, 1});
        cameras.push_back(state_of(run).camera);
    }
    EXPECT_THAT(cameras, testing::ElementsAre(5, 6, 7, 7, 6, 5, 4));
}

TEST(Canyon, EnteringABandDropsTheOldOneAndAddsANewOne) {
    play::Run run = practise(drawn_canyon({}));
    play_moves(run, std::string(16, 'F'));
    EXPECT_EQ(state_of(run).world.first_band(), 0);
    play_moves(run, "F");
    EXPECT_EQ(state_of(run).world.first_band(), 1);
    EXPECT_EQ(state_of(run).world.bands().size(), 2U);
}

TEST(Canyon, LowRegionsKeepEnoughBandsToFillTheScreen) {
    for (int height = 1; height <= 5; ++height) {
        canyon::Pool pool{.region_size = {1, height}, .lanes = 1};
        pool.regions.push_back({.cells = {0, 0, 1, height}, .kinds = std::vector<KindSet>(height)});
        CanyonState state{pool, {}};
        for (int tick = 0; tick < 20 * play::move_ticks; ++tick) {
            advance(state, pool, {.practice = true}, {.forward = true});
            ASSERT_TRUE(state.world.in_live_band(state.world.player + canyon::ahead * play::sight));
        }
        EXPECT_EQ(state.world.player.y, -20);
    }
}

TEST(Canyon, AShotBreaksTheFirstBarrelInSightUnlessSomethingIsInTheWay) {
    play::Run run = practise(drawn_canyon({"o...", ".ooo", "..o.", ".c.#"}));
    play_moves(run, "SRSLLSLS");
    const canyon::World& world = state_of(run).world;
    EXPECT_TRUE(world.is_open({2, -2}));
    for (const Point spared : {Point{2, -3}, Point{3, -3}, Point{1, -3}, Point{0, -4}})
        EXPECT_TRUE(world.at(spared).has(Kind::breakable));
    EXPECT_TRUE(world.at({1, -1}).has(Kind::cow));
    EXPECT_EQ(state_of(run).bullets, 2);
}

TEST(Canyon, BarrelsDropSodaOrAmmoOrNothing) {
    const Map map = drawn_canyon({"..o."});
    std::set<std::pair<bool, bool>> drops;
    for (std::uint32_t seed = 1; seed <= 30; ++seed) {
        play::Run run = practise(map, seed);
        play_moves(run, "S");
        drops.emplace(!state_of(run).sodas.empty(), state_of(run).world.at({2, -1}).has(Kind::ammo));
    }
    EXPECT_EQ(drops, (std::set<std::pair<bool, bool>>{{false, false}, {false, true}, {true, false}}));
}

TEST(Canyon, AmmoAppearsAheadOfAnEmptyGunAndFillsIt) {
    play::Run run = practise(drawn_canyon({"##.#", "....", "...."}));
    play_moves(run, "SSSSS");
    EXPECT_FALSE(state_of(run).world.at({2, -3}).has(Kind::ammo));
    play_moves(run, "SS");
    EXPECT_EQ(state_of(run).bullets, 0);
    play_moves(run, "FFF");
    EXPECT_EQ(state_of(run).bullets, 6);
}

TEST(Canyon, TheGunMayBeEndlessOrMissing) {
    for (const int ammo : {canyon::endless_ammo, 0}) {
        play::Run run = practise(drawn_canyon({"..o."}, ammo));
        play_moves(run, "SSSSSSSSF");
        EXPECT_EQ(state_of(run).bullets, ammo);
        EXPECT_EQ(state_of(run).world.player.y, ammo == 0 ? 0 : -1);
    }
}

TEST(Canyon, TheClockCountsSecondsStepsCowsAndSodas) {
    Arena arena({"..c.", "...."});
    arena.play({}, 120);
    EXPECT_EQ(arena.state.clock, 178);
    arena.state.sodas.push_back({2, -1});
    arena.play({.forward = true});
    EXPECT_EQ(arena.state.clock, 178 - 3 + 35);
    arena.play({.forward = true});
    EXPECT_EQ(arena.state.clock, 178 - 3 + 35 - 3 + 5);
    EXPECT_EQ(arena.state.score, 10);
}

TEST(Canyon, ARunEndsWhenTheClockDoesAndPracticeNever) {
    const Map map = drawn_canyon({});
    play::Run timed = must(play::Run::start(playable_of(map))), practice = practise(map);
    wait(timed, 200 * 60);
    wait(practice, 200 * 60);
    EXPECT_EQ(timed.game().status(), play::Status::out_of_time);
    EXPECT_LE(timed.tick(), 180 * 60);
    EXPECT_EQ(practice.tick(), 200 * 60);
    EXPECT_THAT(state_of(practice).aliens, testing::IsEmpty());
}

TEST(Aliens, OneIsAnnouncedSixtyTicksBeforeItLands) {
    play::Run run = must(play::Run::start(playable_of(drawn_canyon({}))));
    wait(run, play::first_alien_tick);
    ASSERT_EQ(state_of(run).aliens.size(), 1U);
    wait(run, 59);
    EXPECT_FALSE(state_of(run).aliens[0].landed());
    wait(run, 1);
    EXPECT_TRUE(state_of(run).aliens[0].landed());
}

TEST(Aliens, OneThatIsShotGivesFivePointsAndSparesTheBarrelBehind) {
    Arena arena({"..o.", "....", "...."});
    arena.land_alien({2, -2});
    arena.play({.shoot = true});
    EXPECT_EQ(arena.state.score, 5);
    EXPECT_THAT(arena.state.aliens, testing::IsEmpty());
    EXPECT_FALSE(arena.state.world.is_open({2, -3}));
}

TEST(Aliens, AHitCostsTwenty) {
    Arena arena({"####", "##.#"});
    arena.land_alien({2, -1});
    arena.play({}, 59);
    EXPECT_EQ(arena.state.clock, 160);
    EXPECT_THAT(arena.state.aliens, testing::IsEmpty());
}

TEST(Aliens, OneTakesACowThatIsLeftToIt) {
    Arena arena({"####", "#c.#", "####"});
    arena.land_alien({2, -2});
    arena.play({}, 60);
    EXPECT_TRUE(arena.state.world.at({1, -2}).has(Kind::cow));
    arena.play({}, play::abduction_ticks);
    EXPECT_FALSE(arena.state.world.at({1, -2}).has(Kind::cow));
    EXPECT_THAT(arena.state.aliens, testing::IsEmpty());
}

TEST(Aliens, ThereAreNeverMoreThanTwoAndTheyKeepToOpenCells) {
    const play::SharedPlayable playable = playable_of(sample_map("canyon/canyon.tmx"));
    std::size_t most = 0;
    for_seeds(20, [&](Random& random) {
        play::Run run = must(play::Run::start(playable, {.seed = static_cast<std::uint32_t>(random.next())}));
        while (!run.game().over()) {
            play_at_random(run, random, 4);
            wait(run, random.below(40));
            most = std::max(most, state_of(run).aliens.size());
            for (const Alien& alien : state_of(run).aliens)
                ASSERT_TRUE(state_of(run).world.is_open(alien.place));
        }
    });
    EXPECT_EQ(most, 2U);
}

TEST(Canyon, PlayFromARegionPutsItAheadEvenIfItIsSwitchedOff) {
    Map map = sample_map("canyon/canyon.tmx");
    set_property(edit_object(map, playable_of(map)->rules_as<canyon::Pool>()->regions[9].object)->properties,
                 canyon::weight_property, "0");
    const play::SharedPlayable playable = playable_of(map);
    const play::Run run =
        must(play::Run::start(playable, play::from_region({}, *playable->rules_as<canyon::Pool>(), 9)));
    const canyon::World& world = state_of(run).world;
    EXPECT_TRUE(playable->rules_as<canyon::Pool>()->regions[9].cells.contains(
        *world.map_cell(*playable->rules_as<canyon::Pool>(), world.player + canyon::ahead)));
}

void expect_replays_end_stuck(const Map& map) {
    const play::SharedPlayable playable = playable_of(map);
    const Report report = must(check_map(map));
    ASSERT_THAT(report.findings, testing::Not(testing::IsEmpty()));
    for (const Finding& finding : report.findings) {
        const auto& replay = std::any_cast<const canyon::Replay&>(finding.replay);
        const play::Game game = must(play::end_of(play::play_row(Mode::canyon).recording_of(replay), playable));
        EXPECT_EQ(game.state_as<play::CanyonState>()->world.player,
                  must(canyon::run_replay(*playable->rules_as<canyon::Pool>(), replay)).player);
        EXPECT_EQ(play::stuck(*game.state_as<play::CanyonState>()),
                  finding.kind == FindingKind::trap ? play::Stuck::walled_in : play::Stuck::out_of_bullets);
    }
}

TEST(Canyon, AFindingsReplayEndsStuckInItsPocket) {
    expect_replays_end_stuck(sample_map("canyon/broken-canyon.tmx"));
    // More shots than the gun holds, and ammo on the way.
    expect_replays_end_stuck(drawn_canyon({"o...", "a#..", "o#..", "o#..", "o#..", "a#.."}, 1));
}

TEST(Canyon, SoDoThoseOfARealGame) {
    NEEDS_OUTSIDE_FILES();
    expect_replays_end_stuck(sample_map(outside_file("levels/canyon-crisis/regions.tmx")));
}

} // namespace
} // namespace gulch::test
