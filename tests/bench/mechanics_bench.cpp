// Times the check of generated platformers that use every mechanic, as whole levels and after a stroke. No other
// program does this work, so there is no ratio. With a folder as its argument, it saves the levels there.
#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/formats/format.hpp"
#include "core/level/check.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <map>
#include <ranges>

namespace {

using namespace gulch;

constexpr int side = 32, rows = 30;
enum Tiles : std::uint32_t { solid = 1, platform, spikes, start, exit_tile, ladder, spring, slope };

Tileset tileset() {
    Tileset set{.name = "kinds", .tile_size = {side, side}};
    for (const auto [id, kind] :
         std::views::enumerate(std::array{"solid", "platform", "hazard", "start", "exit", "ladder", "spring", "solid"}))
        set_property(set.edit_tile(id).properties, kind_property, kind);
    const auto shape = [&](Tiles tile, std::vector<PointF> points) {
        ObjectGroup group;
        group.objects.edit().emplace_back(Object{.shape = Shape::polygon, .points = std::move(points)});
        set.edit_tile(tile - 1).collision = Layer{.content = group};
    };
    shape(spikes, {{2, side}, {16, 18}, {30, side}});
    shape(slope, {{0, side}, {side, 0}, {side, side}});
    return set;
}

// Ground that goes up and down from left to right, with one obstacle after another.
class Course {
public:
    Course(int width, std::uint64_t seed) : random_(seed) {
        flat(5);
        cells_.set({2, ground_ - 1}, {start});
        while (x_ < width - 30) {
            obstacle();
            flat(random_.between(2, 6));
        }
        flat(width - x_);
        cells_.set({width - 2, ground_ - 1}, {exit_tile});

        map = {.size = {width, rows}, .tile_size = {side, side}, .tilesets = {{.tileset = tileset()}}};
        map.layers = {{.name = "Level", .content = TileLayer{cells_}}, {.name = "Things", .content = things_}};
        for (const auto& [name, value] : {std::pair{"mode", "platformer"},
                                          {"acceleration", "0.3"},
                                          {"air_acceleration", "0.2"},
                                          {"braking", "0.4"},
                                          {"air_braking", "0.1"},
                                          {"max_speed", "4.5"},
                                          {"gravity", "0.5"},
                                          {"jump_speed", "10"},
                                          {"max_fall_speed", "11"},
                                          {"release_speed", "3"},
                                          {"coyote_ticks", "5"},
                                          {"air_jumps", "1"},
                                          {"air_jump_speed", "7.5"},
                                          {"wall_jump_speed", "8"},
                                          {"wall_slide_speed", "2"},
                                          {"drop_through", "true"},
                                          {"body_width", "20"},
                                          {"body_height", "30"}})
            set_property(map.properties, formatted("gulch.{}", name), value);
    }

    Map map;

private:
    void flat(int length) {
        cells_.fill({x_, ground_, length, rows - ground_}, {solid});
        x_ += length;
    }

    void obstacle() {
        const int rise = std::min(random_.between(6, 9), ground_ - 6);
        switch (random_.below(8)) {
        case 0:
            for (int step = random_.between(2, 5); step > 0 && ground_ > 8; --step) {
                cells_.set({x_, ground_ - 1}, {slope});
                flat(1);
                --ground_;
            }
            break;
        case 1:
            for (int step = random_.between(2, 7); step > 0 && ground_ < rows - 2; --step) {
                cells_.set({x_, ground_++}, {slope | Gid::flip_horizontal});
                flat(1);
            }
            break;
        case 2: x_ += random_.between(2, 6); break;
        case 3: cells_.fill({x_ - 1, ground_ - 1, 1, 1}, {spikes}); break;
        case 4:
            for (int count = 0; count < 3; ++count)
                cells_.fill({x_ + 3 * count, std::max(2, ground_ - random_.between(2, 7)), random_.between(1, 3), 1},
                            {random_.chance(50) ? platform : solid});
            flat(9);
            break;
        case 5:
            if (random_.chance(50))
                cells_.fill({x_ - 1, ground_ - rise, 1, rise}, {ladder});
            else
                cells_.set({x_ - 1, ground_ - 1}, {spring});
            ground_ -= rise;
            break;
        case 6: ground_ = std::min(rows - 2, ground_ + random_.between(4, 12)); break;
        default: ferry(random_.between(12, 18));
        }
    }

    void ferry(int gap) {
        const int id = 2 * static_cast<int>(things_.objects->size()) + 1;
        Object boat{.id = id + 1, .position = to_real(Point{x_, ground_} * side), .size = {3 * side, 8}};
        set_property(boat.properties, kind_property, "platform");
        set_property(boat.properties, "gulch.path", std::to_string(id), PropertyType::object);
        set_property(boat.properties, "gulch.speed", "2");
        things_.objects.edit().append_range(
            std::array{boat, Object{.id = id, .shape = Shape::polyline, .points = {{}, {(gap - 3.0) * side, 0}}}});
        x_ += gap;
    }

    Random random_;
    CellGrid cells_;
    ObjectGroup things_;
    int x_ = 0;
    int ground_ = rows - 6;
};

// Prints the median, the mean and the worst, and how the verdicts fell.
void time_checks(const char* name, const std::vector<Map>& maps, decltype(&check_map) check = check_map) {
    std::vector<double> times, processor_times;
    std::map<std::string_view, int> verdicts;
    for (const Map& map : maps) {
        const auto begin = std::chrono::steady_clock::now();
        const std::clock_t clock = std::clock();
        const Result<Report> report = check(map, {});
        times.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - begin).count());
        processor_times.push_back(1e3 * static_cast<double>(std::clock() - clock) / CLOCKS_PER_SEC);
        ++verdicts[report ? name_of(report->verdict()) : "error"];
    }
    std::ranges::sort(times);
    std::ranges::sort(processor_times);
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    std::printf("%-22s median %6.0f ms (CPU %.0f)  mean %6.0f ms  worst %6.0f ms (CPU %.0f)  peak %ld MB ", name,
                times[times.size() / 2], processor_times[times.size() / 2],
                std::ranges::fold_left(times, 0.0, std::plus()) / static_cast<double>(times.size()), times.back(),
                processor_times.back(), usage.ru_maxrss / 1024);
    for (const auto& [verdict, count] : verdicts)
        std::printf(" %d %s", count, std::string(verdict).c_str());
    std::puts("");
}

} // namespace

int main(int argc, char** argv) {
    std::printf("Threads: %zu\n", worker_count());
    std::vector<Map> levels, stroked, walled, long_levels;
    for (int seed = 1; seed <= 15; ++seed) {
        levels.push_back(Course(300, seed).map);
        stroked.emplace_back(levels.back()).layers[0].tiles()->cells.fill({20 * seed - 10, 5 + seed, 3, 1}, {platform});
        walled.emplace_back(levels.back()).layers[0].tiles()->cells.fill({18 * seed + 5, 0, 1, rows}, {solid});
        if (seed <= 5) long_levels.push_back(Course(3000, seed).map);
    }
    for (const auto& [index, map] :
         std::views::enumerate(std::array{levels, long_levels} | std::views::join | std::ranges::to<std::vector>()))
        if (argc > 1 && !save_map(map, Path(argv[1]) / formatted("{}.tmx", index + 1))) return 1;
    time_checks("300 x 30", levels);
    time_checks("300 x 30, new verdict", stroked, check_for_verdict);
    time_checks("3000 x 30", long_levels);
    time_checks("300 x 30, with a wall", walled);
}
