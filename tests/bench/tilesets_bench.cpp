// The terrain brush and the edits that visit every cell, on a 2048x2048 map of four layers. The baseline of those is
// one copy of all its cells.

#include "core/base/text.hpp"
#include "core/edit/grid_guess.hpp"
#include "core/edit/layers.hpp"
#include "core/edit/terrain/brush.hpp"
#include "core/edit/terrain/layouts.hpp"
#include "core/level/setup/proposals.hpp"
#include "tests/bench/painted_maps.hpp"
#include "tests/bench/timing.hpp"

#include <benchmark/benchmark.h>

#include <cstdio>
#include <string>
#include <vector>

namespace gulch {
namespace {

constexpr Rect whole{0, 0, 2048, 2048};

void time_terrain(Map map, const terrain::Layout& layout) {
    const Tileset sheet =
        *sheet_tileset("terrain", {.picture = Picture::from_image(Image({192, 128}, 0xFF808080))}, {{16, 16}});
    const WangSet set = *set_from_layout(sheet, layout, {}, "Ground");
    const MapTileset entry{.first_gid = *add_tileset(map, sheet), .tileset = sheet};
    const terrain::Palette palette(entry, set, {});
    const LayerKey layer = add_layer(map, LayerType::tiles);
    for (const int size : {1, 32}) {
        terrain::Stroke stroke;
        for (int index = 0; index < size * size; ++index)
            stroke.nodes.push_back(terrain::centre_of({1000 + index % size, 1000 + index / size}));
        const double time = median_ms([&] {
            Map painted = map;
            benchmark::DoNotOptimize(paint(painted, layer, palette, stroke));
        });
        const std::string name = formatted("Terrain brush of size {}, {} tiles", size, set.tiles.size());
        std::puts(formatted("{:<44} {:>9.3f} ms {:>7.3f} frames", name, time, time / frame_ms).c_str());
    }
}

void time_whole_map(const Map& map) {
    std::vector<Gid> cells(area(whole.size()));
    const double copy = median_ms([&] {
        for (const Layer& layer : map.layers)
            layer.tiles()->cells.read(whole, cells);
    });
    const auto report = [&](std::string_view name, const std::function<void(Map&)>& edit) {
        Map changed;
        const double time = median_ms([&] { edit(changed); }, [&] { changed = map; });
        std::puts(formatted("{:<44} {:>9.3f} ms {:>7.1f} copies of {:.1f} ms", name, time, time / copy, copy).c_str());
    };
    report("Add a tileset",
           [](Map& changed) { benchmark::DoNotOptimize(add_tileset(changed, Tileset{.name = "new"})); });
    report("Renumber every cell", [](Map& changed) {
        benchmark::DoNotOptimize(
            replace_tileset(changed, 0, changed.tilesets[0].tileset, [](TileId id) { return id + 1; }));
    });
    report("Propose kinds",
           [](Map& changed) { benchmark::DoNotOptimize(setup::propose_kinds(changed, Mode::platformer)); });
}

} // namespace
} // namespace gulch

int main() {
    using namespace gulch;
    print_threads();
    const Map map = bench::painted_map(16, whole.size(), 4);
    time_terrain(map, terrain::standard_layouts().front());
    time_terrain(map, terrain::standard_layouts().back());
    time_whole_map(map);
    const Image sheet({2048, 2048}, 0xFF808080);
    const double guess = median_ms([&] { benchmark::DoNotOptimize(guess_grid(sheet.view())); });
    std::puts(formatted("{:<44} {:>9.3f} ms", "Guess the grid of a 2048x2048 image", guess).c_str());
}
