// AutoMapping with 200 rules of 3x3 cells on a 512x512 map. The baseline tests every rule at every place.

#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/edit/automap/apply.hpp"
#include "core/edit/new_map.hpp"
#include "tests/bench/timing.hpp"

#include <benchmark/benchmark.h>

#include <cstdio>
#include <vector>

namespace gulch {
namespace {

constexpr int rule_count = 200;
constexpr Rect whole{0, 0, 512, 512};

Map blank(Size size) {
    Map map = new_map(Orientation::orthogonal, size, {16, 16});
    map.tilesets.push_back(
        {.tileset = Tileset{.tile_size = {16, 16}, .image = {FileRef::to("tiles.png"), {256, 256}}}});
    return map;
}

CellGrid noise(Rect area, int tiles, Random& random) {
    CellGrid cells;
    for (int y = area.y; y < area.bottom(); ++y)
        for (int x = area.x; x < area.right(); ++x)
            cells.set({x, y}, {static_cast<std::uint32_t>(random.between(1, tiles))});
    return cells;
}

automap::RuleMap random_rules(int tiles, bool in_place, Random& random) {
    Map map = blank({4 * rule_count, 3});
    CellGrid input = noise(Rect::at({}, map.size), tiles, random), output;
    for (int rule = 0; rule < rule_count; ++rule) {
        input.fill({4 * rule + 3, 0, 1, 3}, {});
        output.set({4 * rule + 1, 1}, {static_cast<std::uint32_t>(1 + rule % (in_place ? tiles : rule_count))});
    }
    map.layers = {{.name = "input_Ground", .content = TileLayer{input}},
                  {.name = in_place ? "output_Ground" : "output_Art", .content = TileLayer{output}}};
    if (in_place) set_property(map.properties, "MatchInOrder", "true");
    return *automap::read_rules(map);
}

int count_plainly(const std::vector<Gid>& cells, const automap::RuleMap& rules) {
    int count = 0;
    for (const automap::Rule& rule : rules.rules)
        for (int place = 0; place < whole.width * (whole.height - 3); ++place)
            count += std::ranges::all_of(rule.inputs[0], [&](const automap::Condition& each) {
                return rules.patterns[each.patterns[0]].fits(cells[place + each.cell.y * whole.width + each.cell.x]);
            });
    return count;
}

void time_rules(std::string_view name, int tiles, bool in_place) {
    Random random(1);
    const std::vector rules{random_rules(tiles, in_place, random)};
    Map start = blank(whole.size()), map;
    start.layers = {{.name = "Ground", .content = TileLayer{noise(whole, tiles, random)}}};
    const double all = median_ms([&] { benchmark::DoNotOptimize(apply_rules(map, rules)); }, [&] { map = start; });
    const double stroke = median_ms([&] { benchmark::DoNotOptimize(follow_stroke(map, start, rules)); },
                                    [&] {
                                        map = start;
                                        map.layers[0].tiles()->cells.fill({250, 250, 16, 16}, Gid{1});
                                    });
    const std::vector<Gid> cells = start.layers[0].tiles()->cells.read(whole);
    const double plain = median_ms([&] { benchmark::DoNotOptimize(count_plainly(cells, rules[0])); });
    std::puts(formatted("{:<30} whole map {:>6.1f} ms (baseline {:>6.1f})   16x16 stroke {:>6.3f} ms, {:.3f} frames",
                        name, all, plain, stroke, stroke / frame_ms)
                  .c_str());
}

} // namespace
} // namespace gulch

int main() {
    using namespace gulch;
    print_threads();
    time_rules("2 tiles", 2, false);
    time_rules("200 tiles", 200, false);
    time_rules("2 tiles, in order and in place", 2, true);
}
