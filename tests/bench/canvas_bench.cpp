// Whole frames of the real editor at 1920x1080 with 10,000 objects, painted without a GPU, beside the same frames with
// no objects. Given a map, it times a stroke in that, up to the frame with its level's new verdict.

#include "core/base/text.hpp"
#include "core/edit/new_map.hpp"
#include "core/edit/object_transforms.hpp"
#include "core/edit/objects.hpp"
#include "tests/bench/timing.hpp"
#include "tests/ui/driver.hpp"

#include <array>
#include <cstdio>
#include <thread>
#include <vector>

namespace gulch {
namespace {

constexpr PointF middle{2048, 2048};

Map map_of_objects(int count) {
    constexpr std::array shapes{Shape::rectangle, Shape::ellipse, Shape::point, Shape::polygon, Shape::text};
    Random random(1);
    std::vector<Object> objects;
    for (int index = 0; index < count; ++index) {
        const PointF at = index == 0 ? middle - PointF{9, 9} : PointF{random.fraction(), random.fraction()} * 4096;
        const Shape shape = shapes[index % shapes.size()];
        Object& object = objects.emplace_back(
            shape == Shape::polygon ? object_through(shape, std::array{at, at + PointF{30, 4}, at + PointF{12, 28}})
                                    : object_between(shape, at, at + PointF{32, 24}));
        object.name = formatted("object {}", index);
        if (shape == Shape::text) object.text = Text{.content = "Sign"};
    }
    Map map = new_map(Orientation::orthogonal, {256, 256}, {16, 16});
    add_objects(map, add_layer(map, LayerType::objects), objects).value();
    return map;
}

// With a button held, the pointer goes to the right by a few pixels in each frame.
double time_drag(int objects, double zoom, ImGuiMouseButton button, bool all_selected) {
    test::Driver ui({1920, 1080});
    ui.open(map_of_objects(objects));
    ui.document().view = {middle, zoom};
    if (all_selected) ui.press("Ctrl+A");
    ui.settle();
    ImVec2 pointer = ui.on_canvas(middle);
    ui.move_to(pointer);
    ui.mouse(button, true);
    return median_ms([&] {
        pointer.x += 8;
        ImGui::GetIO().AddMousePosEvent(pointer.x, pointer.y);
        ui.frames(1);
        ui.picture();
    });
}

// The pointer goes over the whole map with no button held.
double time_hover(int objects) {
    test::Driver ui({1920, 1080});
    ui.open(map_of_objects(objects));
    ui.press("Ctrl+/");
    ImVec2 pointer = ui.on_canvas(middle);
    return median_ms([&] {
        pointer.x += 3;
        ImGui::GetIO().AddMousePosEvent(pointer.x, pointer.y);
        ui.frames(1);
        ui.picture();
    });
}

// Once the button is let go, the project's other verdicts are renewed behind the next stroke.
double time_stroke(const Path& file, bool lets_go) {
    test::Driver ui({1920, 1080});
    ui.open(file);
    app::Document& document = ui.document();
    Point cell{1, 1};
    return median_ms([&] {
        Map map = document.map();
        for (Layer* layer : all_layers(map))
            if (TileLayer* tiles = layer->tiles())
                tiles->cells.set(cell, tiles->cells.at(cell).empty() ? Gid{1} : Gid{});
        ++cell.x;
        if (lets_go)
            document.apply("Paint", std::move(map));
        else
            document.stage("Paint", std::move(map));
        for (ui.editor().update(); !document.report(); ui.editor().update())
            std::this_thread::sleep_for(std::chrono::microseconds(100));
        ui.frames(1);
    });
}

void report(std::string_view name, double zoom, ImGuiMouseButton button, bool all_selected = false) {
    const double full = time_drag(10'000, zoom, button, all_selected), bare = time_drag(0, zoom, button, all_selected);
    std::puts(formatted("{:<36} {:>7.2f} {:>7.2f} {:>14.2f}", name, full, full / frame_ms, bare).c_str());
}

} // namespace
} // namespace gulch

int main(int count, char** words) {
    using namespace gulch;
    if (count > 1) {
        for (const bool lets_go : {false, true}) {
            const double stroke = time_stroke(words[1], lets_go);
            std::puts(formatted("A stroke and its verdict, {}: {:.2f} ms, or {:.2f} frames",
                                lets_go ? "let go" : "held", stroke, stroke / frame_ms)
                          .c_str());
        }
        return 0;
    }
    print_threads();
    std::puts(formatted("{:<36} {:>7} {:>7} {:>14}", "", "ms", "frames", "no objects, ms").c_str());
    report("pan at 100%", 1, ImGuiMouseButton_Middle);
    report("pan at 33%", 1 / 3.0, ImGuiMouseButton_Middle);
    report("pan at 25%, nearly all in view", 0.25, ImGuiMouseButton_Middle);
    report("pan with all selected", 0.25, ImGuiMouseButton_Middle, true);
    report("drag one", 1, ImGuiMouseButton_Left);
    report("drag all", 1, ImGuiMouseButton_Left, true);
    const double hover = time_hover(50'000);
    std::puts(formatted("{:<36} {:>7.2f} {:>7.2f} {:>14.2f}", "point at 50,000, all in view", hover, hover / frame_ms,
                        time_hover(0))
                  .c_str());
}
