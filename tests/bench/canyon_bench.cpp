// Times the whole `gulch check --json` command beside a plain flood fill of every band, and the editor's share of a
// brush stroke. The flood fill runs on a sample of bands, and its time is scaled up.

#include "core/base/text.hpp"
#include "core/formats/format.hpp"
#include "core/level/check.hpp"
#include "core/level/fix.hpp"
#include "core/modes/canyon/proof/check.hpp"
#include "core/modes/canyon/proof/danger.hpp"
#include "core/modes/canyon/rules/pool.hpp"
#include "tests/bench/timing.hpp"
#include "tests/support/canyons.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace gulch {
namespace {

constexpr Size region_size{4, 16};
constexpr int sampled_bands = 200'000;

template <class Work>
double best_seconds(int runs, const Work& work) {
    double best = 1e9;
    for (int run = 0; run < runs; ++run) {
        const auto start = std::chrono::steady_clock::now();
        work();
        best = std::min(best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    return best;
}

// Whether the band holds a pocket below its top row, cell by cell.
bool flood_fill(const std::vector<test::Sketch>& regions, const canyon::Band& band) {
    const int width = region_size.width * static_cast<int>(band.size());
    std::array<std::array<char, canyon::max_band_side>, region_size.height> cells;
    for (int y = 0; y < region_size.height; ++y)
        for (std::size_t lane = 0; lane < band.size(); ++lane)
            std::copy_n(regions[band[lane]][y].data(), region_size.width, &cells[y][lane * region_size.width]);
    std::array<bool, canyon::max_band_side> below;
    below.fill(true);
    bool pocket = false;
    for (int y = region_size.height - 1; y > 0; --y) {
        std::array<bool, canyon::max_band_side> reached{};
        for (int x = 0, filled_to = -1; x < width; ++x) {
            if (!below[x] || cells[y][x] == '#' || x <= filled_to) continue;
            int left = x, right = x;
            while (left > 0 && cells[y][left - 1] == '.')
                --left;
            while (right + 1 < width && cells[y][right + 1] == '.')
                ++right;
            if (cells[y][x] == '.') filled_to = right;
            bool way_out = false;
            for (int column = left; column <= right; ++column) {
                reached[column] = true;
                way_out |= cells[y - 1][column] == '.';
            }
            pocket |= !way_out;
        }
        below = reached;
    }
    return pocket;
}

struct Baseline {
    double seconds = 0;
    double share_with_pocket = 0;
};

Baseline time_baseline(const std::vector<test::Sketch>& regions, int lanes) {
    Random random(1);
    std::vector<canyon::Band> bands(sampled_bands, canyon::Band(lanes));
    for (canyon::Band& band : bands)
        std::ranges::generate(band, [&] { return random.below(static_cast<int>(regions.size())); });
    std::ranges::sort(bands);
    double with_pocket = 0;
    const double seconds = best_seconds(3, [&] {
        with_pocket = std::ranges::count_if(bands, [&](const canyon::Band& band) { return flood_fill(regions, band); });
    });
    return {seconds / sampled_bands * std::pow(regions.size(), lanes), with_pocket / sampled_bands};
}

// Returns the command's peak memory in megabytes.
double run_check(const Path& gulch, const Path& file, int expected_status) {
    std::array<std::string, 4> words{gulch.string(), "check", "--json", file.string()};
    const std::array<char*, 5> argv{words[0].data(), words[1].data(), words[2].data(), words[3].data(), nullptr};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    int status = -1;
    rusage usage{};
    if (posix_spawn(&child, argv[0], &actions, nullptr, argv.data(), environ) == 0) wait4(child, &status, 0, &usage);
    posix_spawn_file_actions_destroy(&actions);
    if (!WIFEXITED(status) || WEXITSTATUS(status) != expected_status) {
        std::puts("gulch check did not end as expected");
        std::exit(1);
    }
    return usage.ru_maxrss / 1024.0;
}

enum class Flavour { safe, sparse, dense };

std::vector<test::Sketch> make_regions(int count, int lanes, Flavour flavour) {
    Random random(count);
    const bool dense = flavour == Flavour::dense;
    std::vector<test::Sketch> regions =
        test::random_regions(random, count, region_size, dense ? 25 : 12, dense ? 10 : 5);
    if (flavour != Flavour::safe) return regions;
    const Fix fix = fix_map(test::canyon_map(regions, lanes)).value().fix;
    for (const CellChange& change : fix.changes) {
        char& cell = regions[change.cell.x / region_size.width][change.cell.y][change.cell.x % region_size.width];
        cell = !change.kind ? '.' : change.kind == Kind::solid ? '#' : 'o';
    }
    return regions;
}

bool time_command(const Path& gulch, const Path& file, int count, int lanes, Flavour flavour) {
    const std::vector<test::Sketch> regions = make_regions(count, lanes, flavour);
    const Map map = test::canyon_map(regions, lanes);
    save_map(map, file).value();
    const Report report = check_map(map).value();
    const auto& facts = std::any_cast<const canyon::Facts&>(report.facts);
    double megabytes = 0;
    const double ours =
        best_seconds(3, [&] { megabytes = run_check(gulch, file, report.verdict() == Verdict::unsafe); });
    const Baseline baseline = time_baseline(regions, lanes);
    std::puts(formatted("{:4} x {} {:6} {:6}: {:7.1f} ms, {:3.0f} MB; flood fill {:6.1f} s; {:.0f}x", count, lanes,
                        std::array{"fixed", "sparse", "dense"}[std::to_underlying(flavour)], name_of(report.verdict()),
                        ours * 1e3, megabytes, baseline.seconds, baseline.seconds / ours)
                  .c_str());
    return std::abs(1.0 * *facts.bands_with_pocket / *facts.bands - baseline.share_with_pocket) < 0.01;
}

void time_editing(int count) {
    const Map safe = test::canyon_map(make_regions(count, 3, Flavour::safe), 3);
    const Map unsafe = test::canyon_map(make_regions(count, 3, Flavour::sparse), 3);
    const Report report = check_map(unsafe).value();
    const canyon::Pool pool = canyon::read_pool(safe).value();
    std::puts(formatted("{:4} x 3 in the editor: verdict {:.2f} ms safe, {:.2f} ms unsafe; one fix {:.1f} ms; danger "
                        "cells {:.0f} ms",
                        count, 1e3 * best_seconds(5, [&] { check_map(safe).value(); }),
                        1e3 * best_seconds(5, [&] { check_map(unsafe).value(); }),
                        1e3 * best_seconds(1, [&] { fixes_for(unsafe, report, report.findings.at(0)).value(); }),
                        1e3 * best_seconds(1, [&] { canyon::danger_cells(pool).value(); }))
                  .c_str());
}

} // namespace
} // namespace gulch

int main(int, char** argv) {
    using namespace gulch;
    print_threads();
    const Path file = std::filesystem::temp_directory_path() / formatted("gulch-canyon-bench-{}.tmx", getpid());
    bool agree = true;
    for (const auto& [count, lanes] : {std::pair(256, 3), {64, 5}, {1000, 3}})
        for (const Flavour flavour : {Flavour::safe, Flavour::sparse, Flavour::dense})
            agree &= time_command(Path(argv[0]).replace_filename("gulch"), file, count, lanes, flavour);
    std::filesystem::remove(file);
    for (const int count : {15, 64, 640})
        time_editing(count);
    if (!agree) std::puts("The counts differ from the flood fill's sample.");
    return agree ? 0 : 1;
}
