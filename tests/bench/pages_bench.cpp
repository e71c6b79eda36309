// The canvas's pages on a small and a large map, beside drawing the whole view afresh.

#include "core/base/text.hpp"
#include "core/render/page_cache.hpp"
#include "tests/bench/painted_maps.hpp"
#include "tests/bench/timing.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <functional>

namespace gulch::bench {
namespace {

constexpr Size screen{1920, 1080};

// The median of `count` calls.
double milliseconds(int count, const std::function<void(int)>& work) {
    std::vector<double> times;
    for (int index = 0; index < count; ++index) {
        const auto start = std::chrono::steady_clock::now();
        work(index);
        times.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

Map with_objects(Map map, int count) {
    Random random(3);
    ObjectGroup group;
    for (int index = 0; index < count; ++index)
        group.objects.edit().emplace_back(Object{.position = {random.fraction() * 4096, random.fraction() * 4096},
                                                 .gid = {1U + random.below(opaque_tiles + cut_out_tiles)}});
    map.layers.push_back({.content = group});
    return map;
}

// Paints a cell of the top layer, or moves one of its objects.
void stroke(Map& map, int step) {
    Layer& layer = map.layers.back();
    if (layer.tiles()) layer.tiles()->cells.set({step, step / 2}, {1U + step % opaque_tiles});
    if (layer.objects()) layer.objects()->objects.edit()[0].edit().position = {step * 5., step * 5.};
}

void measure(std::string_view name, Map map, double zoom) {
    RectF visible{0, 0, screen.width / zoom, screen.height / zoom};
    Image image(screen);
    const double afresh = milliseconds(5, [&](int) { draw_map(image.view(), map, {}, zoom); });
    PageCache cache;
    const auto show = [&] {
        while (!cache.update(map, zoom, visible).finished) {
        }
    };
    const double first = milliseconds(1, [&](int) { show(); });
    const double idle = milliseconds(50, [&](int) { show(); });
    const double edit = milliseconds(5, [&](int step) {
        stroke(map, step);
        show();
    });
    const double pan = milliseconds(9, [&](int) {
        visible.x += PageCache::page_side / zoom;
        show();
    });
    std::puts(formatted("{:<26}{:>8.3g}{:>9.1f}{:>9.1f}{:>9.3f}{:>9.3f}{:>9.2f}{:>14.0f}x", name, zoom, afresh, first,
                        idle, edit, pan, afresh / edit)
                  .c_str());
}

} // namespace
} // namespace gulch::bench

int main() {
    using namespace gulch;
    print_threads();
    using namespace gulch::bench;
    const Map small = painted_map(16, {256, 256}, 4), large = painted_map(16, {2048, 2048}, 4);
    std::puts("Milliseconds at 1920x1080     zoom   afresh    first     idle   stroke  pan 256  afresh/stroke");
    for (const double zoom : {1., 0.25, 1. / 8, 1. / 16, 1. / 256}) {
        measure("256x256, 4 layers", small, zoom);
        measure("2048x2048, 4 layers", large, zoom);
    }
    for (const double zoom : {1., 0.25})
        measure("10,000 tile objects", with_objects(small, 10'000), zoom);
}
