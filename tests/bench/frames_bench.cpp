// Game frames with each tile renderer, beside one plain copy of the frame.

#include "core/base/text.hpp"
#include "core/render/scroll_timing.hpp"
#include "tests/bench/painted_maps.hpp"
#include "tests/bench/timing.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <cstring>

namespace gulch::bench {
namespace {

constexpr int frames = 200, rounds = 5;

double copy_us(Size screen) {
    Image from(screen, 1), to(screen, 2);
    const auto start = std::chrono::steady_clock::now();
    for (int frame = 0; frame < frames; ++frame) {
        std::memcpy(to.pixels().data(), from.pixels().data(), from.pixels().size_bytes());
        benchmark::DoNotOptimize(to.at({}));
    }
    return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count() / frames;
}

Map with_parallax_image(Map map) {
    Image sky({1024, 768});
    for (std::size_t index = 0; index < sky.pixels().size(); ++index)
        sky.pixels()[index] = to_pixel(rgb(static_cast<std::uint32_t>(index)));
    const ImageLayer image{{.picture = Picture::from_image(std::move(sky))}, true, true};
    map.layers.insert(map.layers.begin(), {.parallax = {0.5, 0.5}, .content = image});
    return map;
}

// The best round of each, so that other work on the machine counts for little.
void measure(std::string_view name, const Map& map, Size screen) {
    const std::vector<Point> path = scroll_path(map, screen, frames);
    double copy = 1e9;
    std::array<ScrollTiming, all_strategies.size()> best;
    best.fill({1e9, 1e9});
    for (int round = 0; round < rounds; ++round) {
        copy = std::min(copy, copy_us(screen));
        for (std::size_t index = 0; index < best.size(); ++index) {
            const ScrollTiming timing = time_scrolling(map, all_strategies[index], screen, path);
            best[index] = {std::min(best[index].tiles_us, timing.tiles_us),
                           std::min(best[index].frame_us, timing.frame_us)};
        }
    }
    const auto& [full, scroll, ring] = best;
    std::puts(formatted("{:<38}{:>7.0f}{:>8.1f}{:>8.1f}{:>7.1f}{:>8.0f}{:>8.0f}{:>7.0f}{:>10.0f}x{:>10.2f}x", name,
                        copy, full.tiles_us, scroll.tiles_us, ring.tiles_us, full.frame_us, scroll.frame_us,
                        ring.frame_us, full.tiles_us / ring.tiles_us, ring.frame_us / copy)
                  .c_str());
}

} // namespace
} // namespace gulch::bench

int main() {
    using namespace gulch;
    print_threads();
    using namespace gulch::bench;
    const auto level = [](int tile, int layers = 1, double opacity = 1) {
        return painted_map(tile, {6400 / tile, 3200 / tile}, layers, opacity);
    };
    std::puts("Microseconds a frame                           ------- tiles -------  ---- whole frame ----\n"
              "                                         copy    full  scroll   ring    full  scroll   ring"
              "  full/ring  ring/copy");
    measure("64-pixel tiles, 1024x768", level(64), {1024, 768});
    measure("64-pixel tiles, parallax image", with_parallax_image(level(64)), {1024, 768});
    measure("16-pixel tiles, 1024x768", level(16), {1024, 768});
    measure("8-pixel tiles, 1024x768", level(8), {1024, 768});
    measure("64-pixel tiles, 1920x1080", level(64), {1920, 1080});
    measure("16-pixel tiles, 1920x1080", level(16), {1920, 1080});
    measure("12 translucent layers, 32-pixel tiles", level(32, 12, 0.5), {1024, 768});
}
