// Edits of a 2048x2048 map of four layers, beside an editor that keeps each layer in one flat array, fills cell by
// cell, and copies the layer for undo. Our times run until the canvas's pages are drawn again.

#include "core/base/text.hpp"
#include "core/edit/cell_shapes.hpp"
#include "core/edit/flood.hpp"
#include "core/edit/history.hpp"
#include "core/edit/new_map.hpp"
#include "core/edit/object_transforms.hpp"
#include "core/edit/objects.hpp"
#include "core/edit/paint.hpp"
#include "core/render/page_cache.hpp"
#include "tests/bench/timing.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <functional>
#include <malloc.h>
#include <string>
#include <vector>

namespace gulch {
namespace {

constexpr int side = 2048;
constexpr Rect whole{0, 0, side, side};
constexpr RectF window{0, 0, 1920, 1080};

using FlatLayer = std::vector<Gid>;

void report(std::string_view name, double ours, double baseline = 0) {
    const std::string beside = baseline > 0 ? formatted("{:>12.2f} {:>8.1f}x", baseline, baseline / ours) : "";
    std::puts(formatted("{:<40} {:>9.2f} {:>7.2f} {}", name, ours, ours / frame_ms, beside).c_str());
}

Gid any_tile(Random& random) {
    return {static_cast<std::uint32_t>(random.between(1, 64))};
}

// The top layer has a tile in `top_percent` of its cells.
Map large_map(Orientation orientation, int top_percent) {
    Random random(1);
    Map map = new_map(orientation, whole.size(), {16, 16});
    Image sheet({128, 128});
    for (Pixel& pixel : sheet.pixels())
        pixel = random.chance(70) ? static_cast<Pixel>(random.next()) | 0xFF000000 : 0;
    const ImageRef image{.file = FileRef::to("sheet.png"), .picture = Picture::from_image(std::move(sheet))};
    map.tilesets.push_back({.tileset = Tileset{.name = "sheet", .tile_size = {16, 16}, .image = image}});
    for (const int percent : {100, 30, 10, top_percent}) {
        FlatLayer cells(side * side);
        for (Gid& gid : cells)
            if (random.chance(percent)) gid = any_tile(random);
        find_layer(map, add_layer(map, LayerType::tiles))->tiles()->cells.write(whole, cells);
    }
    return map;
}

class Session {
public:
    explicit Session(const Map& first) : history(first), layer(first.layers.back().key) { show(); }

    void edit(const std::function<void(Map&)>& change) {
        Map map = history.current().map;
        change(map);
        history.push({.map = std::move(map)});
        show();
    }
    void go_to(std::size_t position) {
        history.go_to(position);
        show();
    }
    double time_edit(const std::function<void(Map&)>& change) {
        return median_ms([&] { edit(change); }, [&] { go_to(0); });
    }

    History history;
    LayerKey layer;

private:
    void show() { pages_.update(history.current().map, 1, window, {}, std::chrono::seconds(1)); }

    PageCache pages_;
};

void stroke(Map& map, LayerKey layer, Point from, Point to, Gid gid) {
    paint_stamp(map, {layer}, make_stamp(map, gid), line_cells(map, from, to)).value();
}

void flat_fill(FlatLayer& cells, Point start, Gid gid) {
    const Gid old = cells[start.y * side + start.x];
    for (std::vector<Point> open{start}; !open.empty();) {
        Point cell = open.back();
        open.pop_back();
        const auto is_old = [&](int x, int y) { return whole.contains(Point{x, y}) && cells[y * side + x] == old; };
        while (is_old(cell.x - 1, cell.y))
            --cell.x;
        for (const int left = cell.x; is_old(cell.x, cell.y); ++cell.x) {
            cells[cell.y * side + cell.x] = gid;
            for (const int y : {cell.y - 1, cell.y + 1})
                if (is_old(cell.x, y) && (cell.x == left || !is_old(cell.x - 1, y))) open.push_back({cell.x, y});
        }
    }
}

double time_flat(const Map& map, const std::function<void(FlatLayer&)>& change) {
    const FlatLayer before = map.layers.back().tiles()->cells.read(whole);
    return median_ms([&] {
        FlatLayer after = before;
        change(after);
        benchmark::DoNotOptimize(after);
    });
}

void time_strokes(const Map& map) {
    Session session(map);
    const Point from{3, 4}, to{43, 24};
    report("stroke of 40 cells", session.time_edit([&](Map& next) { stroke(next, session.layer, from, to, Gid{7}); }),
           time_flat(map, [&](FlatLayer& cells) {
               for (const Point cell : line_cells(map, from, to))
                   cells[cell.y * side + cell.x] = Gid{7};
           }));
    report("undo", median_ms([&] { session.go_to(0); }, [&] { session.go_to(1); }));
    report("redo", median_ms([&] { session.go_to(1); }, [&] { session.go_to(0); }));
}

void time_fill(std::string_view name, const Map& map, Size stamp_size = {1, 1}, bool at_random = false) {
    Session session(map);
    Random random(2);
    std::vector<Gid> tiles(static_cast<std::size_t>(area(stamp_size)));
    std::ranges::generate(tiles, [&] { return any_tile(random); });
    const Stamp stamp = make_stamp(map, stamp_size, tiles);
    Point start{side / 2, side / 2};
    while (connected_cells(map, session.layer, start).count() < side * side / 2)
        ++start.x;
    const double ours = session.time_edit([&](Map& next) {
        const CellSelection cells = connected_cells(next, session.layer, start);
        (at_random ? paint_random(next, {session.layer}, stamp, cells, random)
                   : paint_pattern(next, {session.layer}, stamp, cells))
            .value();
    });
    const bool comparable = tiles.size() == 1 && map.orientation == Orientation::orthogonal;
    report(name, ours, comparable ? time_flat(map, [&](FlatLayer& cells) { flat_fill(cells, start, tiles[0]); }) : 0);
}

void time_whole_layer(const Map& map) {
    Session session(map);
    const std::array layers{map.layers.front().key};
    report("move a whole layer",
           session.time_edit([&](Map& next) { move_cells(next, layers, CellSelection(whole), Shift::by({5, 3})); }));
    report("rotate a whole layer",
           session.time_edit([&](Map& next) { turn_cells(next, layers, CellSelection(whole), Turn::clockwise); }));
    report("replace a tile on four layers",
           session.time_edit([&](Map& next) { replace_tile(next, top_layers(next), Gid{3}, Gid{4}); }));
}

void time_objects() {
    Random random(3);
    Map map = new_map(Orientation::orthogonal, whole.size(), {16, 16});
    std::vector<Object> objects(10'000, {.size = {24, 24}});
    for (Object& object : objects)
        object.position = {random.fraction() * 4000, random.fraction() * 4000};
    const std::vector<ObjectKey> keys = add_objects(map, add_layer(map, LayerType::objects), objects).value();
    Session session(map);
    report("pick among 10,000 objects", median_ms([&] { objects_at(map, {2000, 2000}, 4); }));
    report("move 10,000 objects", session.time_edit([&](Map& next) {
        change_objects(next, keys, [&](Object& object, PointF) { move_object(next, object, {3, 4}); });
    }));
}

void weigh_history(const Map& first) {
    Random random(4);
    History history(first);
    const std::size_t before = mallinfo2().uordblks;
    for (int step = 0; step < 1000; ++step) {
        Map map = history.current().map;
        const Point from{random.below(side), random.below(side)};
        stroke(map, map.layers[step % 4].key, from, from + Point{random.between(-40, 40), random.between(-40, 40)},
               any_tile(random));
        history.push({.map = std::move(map)});
    }
    const double megabytes = static_cast<double>(mallinfo2().uordblks - before) / 1e6;
    const double flat = 1000.0 * side * side * sizeof(Gid) / 1e6;
    std::puts(formatted("1,000 strokes of history: {:.1f} MB; a copy of the layer for each would be {:.0f} MB",
                        megabytes, flat)
                  .c_str());
}

} // namespace
} // namespace gulch

int main() {
    using namespace gulch;
    print_threads();
    std::puts(formatted("{:<40} {:>9} {:>7} {:>12} {:>9}", "", "ms", "frames", "baseline ms", "ratio").c_str());
    const Map open = large_map(Orientation::orthogonal, 0), cluttered = large_map(Orientation::orthogonal, 30);
    time_strokes(cluttered);
    time_fill("fill a whole layer", open);
    time_fill("fill with a 3x3 pattern", open, {3, 3});
    time_fill("fill at random", open, {3, 3}, true);
    time_fill("fill around 30% obstacles", cluttered);
    time_fill("fill a hexagonal layer", large_map(Orientation::hexagonal, 0));
    time_whole_layer(cluttered);
    time_objects();
    weigh_history(cluttered);
}
