#include "core/level/check.hpp"
#include "core/modes/canyon/proof/danger.hpp"
#include "core/modes/canyon/proof/pockets.hpp"
#include "core/modes/canyon/proof/stitch.hpp"
#include "tests/support/canyons.hpp"
#include "tests/support/property.hpp"
#include "tests/support/support.hpp"
#include "tests/unit/canyon/plain_search.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>

namespace gulch::canyon {
namespace {

using test::for_seeds;
using test::must;

void expect_replays_end_in_their_pockets(const Pool& pool, const Report& report) {
    for (const Finding& finding : report.findings) {
        const auto& replay = std::any_cast<const Replay&>(finding.replay);
        EXPECT_EQ(pocket_around(pool, must(run_replay(pool, replay))),
                  (PocketKey{finding.cells, finding.kind, finding.seam}));
        for (const Band& band : replay.bands)
            EXPECT_TRUE(std::ranges::all_of(band, [&](int number) { return pool.regions[number].in_use(); }));
    }
}

TEST(CanyonProof, FindsThePocketsOfAllWorlds) {
    for_seeds(400, [](Random& random) {
        const bool longer = random.chance(30);
        const Map map = random_canyon(random, longer ? 4 : 9, {3, 4});
        const Report report = must(check_map(map));
        const Pool pool = must(read_pool(map));
        const std::set<PocketKey> pockets = pockets_of_all_worlds(pool, longer ? 3 : 2);
        EXPECT_EQ(keys_of(report), pockets);
        EXPECT_EQ(report.findings.size(), pockets.size());
        EXPECT_EQ(report.verdict(), pockets.empty() ? Verdict::safe : Verdict::unsafe);
        EXPECT_FALSE(report.cut);
        expect_replays_end_in_their_pockets(pool, report);
    });
}

TEST(CanyonProof, CountsAndFindsWhatEachBandHolds) {
    for_seeds(120, [](Random& random) {
        const Map map = random_canyon(random, 100, {4, 9});
        const Pool pool = must(read_pool(map));
        std::set<PocketKey> inside, found;
        for (const Band& band : all_bands(pool))
            inside.merge(pockets_of_world(pool, {band}));
        std::erase_if(inside, [](const PocketKey& key) { return key.seam; });
        for (const Pocket& pocket : list_pockets(Shapes(pool), {}, 100'000).pockets)
            if (!pocket.key.seam) found.insert(pocket.key);
        EXPECT_EQ(found, inside);
        EXPECT_EQ(count_bands(Shapes(pool), {}), plain_counts(pool));
        expect_replays_end_in_their_pockets(pool, must(check_map(map)));
    });
}

TEST(CanyonProof, CountsBandsOfTheLargestSizeAndManyFlanks) {
    Random random(7);
    for (const auto& [count, size, lanes] : {std::tuple(2, Size{32, 64}, 2), {3, {64, 64}, 1}, {70, {2, 6}, 2}}) {
        const Map map = test::canyon_map(test::random_regions(random, count, size, 25, 10), lanes);
        const Pool pool = must(read_pool(map));
        EXPECT_EQ(count_bands(Shapes(pool), {}), plain_counts(pool));
        expect_replays_end_in_their_pockets(pool, must(check_map(map)));
    }
}

TEST(CanyonProof, ACutListKeepsEachKindAndSeamFlag) {
    for_seeds(60, [](Random& random) {
        const Shapes shapes(must(read_pool(random_canyon(random, 60, {3, 5}))));
        const auto sorts_in = [](const PocketList& list) {
            std::set<std::pair<FindingKind, bool>> sorts;
            for (const Pocket& pocket : list.pockets)
                sorts.emplace(pocket.key.kind, pocket.key.seam);
            return sorts;
        };
        const PocketList whole = list_pockets(shapes, {}, 100'000), cut = list_pockets(shapes, {}, 2);
        EXPECT_EQ(sorts_in(cut), sorts_in(whole));
        EXPECT_EQ(cut.cut, cut.pockets.size() < whole.pockets.size());
    });
}

TEST(CanyonProof, AChanceIsTheWeightOfTheBandsThatHoldThePocket) {
    for_seeds(60, [](Random& random) {
        Map map = test::canyon_map(test::random_regions(random, 3, {3, 4}, 30, 10), random.between(1, 3));
        const std::array<double, 3> weights{1, 2.5, 0.5};
        for (int number = 0; number < 3; ++number)
            set_property(test::region_object(map, number).properties, weight_property,
                         formatted("{}", weights[number]));
        const Pool pool = must(read_pool(map));
        std::map<PocketKey, double> chances;
        for (const Band& band : all_bands(pool))
            for (const PocketKey& key : pockets_of_world(pool, {band}))
                chances[key] += std::ranges::fold_left(band, 1.0, [&](double p, int n) { return p * weights[n] / 4; });
        const Report report = must(check_map(map));
        for (const Finding& finding : report.findings) {
            const bool starts = std::any_cast<const Replay&>(finding.replay).moves.empty();
            // Wider pockets can have the same cells with their regions in another order.
            const bool narrow = finding.cells.size() == 1 && !finding.seam;
            if (!narrow && !starts) continue;
            EXPECT_NEAR(*finding.chance, (chances[{finding.cells, finding.kind, finding.seam}]), 1e-9);
        }
    });
}

TEST(CanyonProof, DangerCellsAreThoseThatMakeASafePoolUnsafe) {
    int dangers = 0;
    for_seeds(150, [&](Random& random) {
        const Map map = random_canyon(random, 27, {3, 4});
        if (must(check_map(map)).verdict() != Verdict::safe) return;
        std::vector<Point> expected;
        for (int x = 0; x < map.size.width; ++x)
            for (int y = 0; y < map.size.height; ++y) {
                if (!map.layers[0].tiles()->cells.at({x, y}).empty()) continue;
                Map changed = map;
                changed.layers[0].tiles()->cells.set({x, y}, test::cactus);
                if (must(check_map(changed)).verdict() == Verdict::unsafe) expected.push_back({x, y});
            }
        EXPECT_EQ(danger_cells(must(read_pool(map))), expected);
        dangers += static_cast<int>(expected.size());
    });
    EXPECT_GT(dangers, 50);
}

std::set<PocketKey> pockets_in(const Reach& reach, const Reach* before = nullptr) {
    std::set<PocketKey> keys;
    const Task task;
    Effort effort(task);
    const PocketVisitor visitor{.wants = [&](const PocketKey& key) { return !keys.contains(key); },
                                .found = [&](const Pocket& pocket) { return keys.insert(pocket.key).second; },
                                .before = before};
    EXPECT_TRUE(search_pool(reach, visitor, effort));
    return keys;
}

TEST(CanyonProof, ASearchAfterEditsMissesNoNewPocket) {
    int news = 0;
    for_seeds(1500, [&](Random& random) {
        const Map map = random_canyon(random, 100, {3, 4});
        const Shapes old_shapes(must(read_pool(map)));
        Shapes shapes = old_shapes;
        for (int edit = random.below(3); edit >= 0; --edit)
            shapes.set({random.below(map.size.width), random.below(map.size.height)},
                       static_cast<Terrain>(random.below(3)));
        const Reach before(old_shapes), after(shapes);
        const std::set<PocketKey> old = pockets_in(before), found = pockets_in(after, &before);
        const Task task;
        Effort effort(task);
        for (const PocketKey& key : pockets_in(after)) {
            EXPECT_TRUE(old.contains(key) || found.contains(key));
            EXPECT_EQ(find_pocket(before, key, effort).has_value(), old.contains(key));
            news += old.contains(key) ? 0 : 1;
        }
    });
    EXPECT_GT(news, 500);
}

TEST(CanyonProof, ASurveyShowsThePocketsOfOneWorld) {
    for_seeds(100, [](Random& random) {
        const Pool pool = must(read_pool(random_canyon(random, 100, {4, 5})));
        const std::vector<Band> bands{draw_band(pool, random), draw_band(pool, random)};
        const World world(pool, bands);
        const Survey seen = survey(pool, bands);
        std::set<std::vector<Point>> shown, expected;
        for (const WorldPocket& pocket : seen.pockets) {
            std::set<Point> cells;
            for (int x = pocket.places.x; x < pocket.places.right(); ++x) {
                cells.insert(*world.map_cell(pool, {x, std::min(pocket.places.y, -1)}));
                EXPECT_THAT(seen.reachable, testing::Contains(Point{x, pocket.places.y}));
            }
            shown.emplace(cells.begin(), cells.end());
        }
        for (const PocketKey& key : pockets_of_world(pool, bands))
            expected.insert(key.cells);
        EXPECT_EQ(shown, expected);
    });
}

} // namespace
} // namespace gulch::canyon
