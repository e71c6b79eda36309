#include "editor/ui/shell/shell.hpp"
#include "editor/ui/widgets.hpp"

#include <algorithm>
#include <array>
#include <ranges>

namespace gulch::ui {
namespace {

// Whole numbers above 1, so that every pixel of the art is the same size.
constexpr std::array zoom_steps{1 / 256., 1 / 128., 1 / 64., 1 / 48., 1 / 32., 1 / 24., 1 / 16., 1 / 12., 1 / 8.,
                                1 / 6.,   1 / 4.,   1 / 3.,  1 / 2.,  3 / 4.,  1.,      2.,      3.,      4.,
                                5.,       6.,       8.,      12.,     16.,     24.,     32.};

double stepped(double zoom, int steps) {
    const auto place = std::ranges::lower_bound(zoom_steps, zoom * 0.999) - zoom_steps.begin();
    return zoom_steps[std::clamp<std::ptrdiff_t>(place + steps, 0, std::ssize(zoom_steps) - 1)];
}

CanvasPainter painter_for(const Document& document, ImVec2 min, ImVec2 max) {
    const PointF middle{(min.x + max.x) / 2, (min.y + max.y) / 2};
    const PointF origin = middle - document.view.centre * document.view.zoom;
    return {&document.map(),
            Placement(document.map()),
            ImGui::GetWindowDrawList(),
            min,
            max,
            {std::round(origin.x), std::round(origin.y)},
            document.view.zoom};
}

// Touchpads give fractions of a notch.
struct Wheel {
    float turned = 0;
};

void zoom_at_pointer(Document& document, const CanvasPainter& view) {
    float& turned = document.attachments.get<Wheel>().turned;
    turned += ImGui::GetIO().MouseWheel;
    const int steps = static_cast<int>(turned);
    if (steps == 0) return;
    turned -= static_cast<float>(steps);
    const PointF fixed = view.to_map(ImGui::GetMousePos());
    const double zoom = stepped(view.zoom, steps);
    document.view = {fixed + (document.view.centre - fixed) * (view.zoom / zoom), zoom};
}

} // namespace

void add_navigation(Workbench& workbench) {
    Editor& editor = workbench.editor;
    editor.add_action({.id = "view.zoom_in",
                       .title = "Zoom in",
                       .menu = "View",
                       .order = 0,
                       .shortcuts = {"Ctrl+=", "=", "KeypadAdd"},
                       .icon = icon::magnifying_glass_plus,
                       .run = [](Document* document) { document->view.zoom = stepped(document->view.zoom, 1); },
                       .repeats = true});
    editor.add_action({.id = "view.zoom_out",
                       .title = "Zoom out",
                       .menu = "View",
                       .order = 1,
                       .shortcuts = {"Ctrl+-", "-", "KeypadSubtract"},
                       .icon = icon::magnifying_glass_minus,
                       .run = [](Document* document) { document->view.zoom = stepped(document->view.zoom, -1); },
                       .repeats = true});
    editor.add_action({.id = "view.actual_size",
                       .title = "Actual size",
                       .menu = "View",
                       .order = 2,
                       .shortcuts = {"Ctrl+0"},
                       .run = [](Document* document) { document->view.zoom = 1; }});
    editor.add_action({.id = "view.fit",
                       .title = "Fit to window",
                       .menu = "View",
                       .order = 3,
                       .shortcuts = {"Ctrl+/"},
                       .icon = icon::expand,
                       .run = [](Document* document) { document->view.zoom = 0; }});
}

double fitting_zoom(const CanvasPainter& view, SizeF pixels) {
    const auto fits = [&](double zoom) {
        // A small map may lose its margin, or even its rim, sooner than shrink to half its size.
        const double slack = zoom >= 1 ? 1.04 : 0.97;
        return pixels.width * zoom <= (view.max.x - view.min.x) * slack &&
               pixels.height * zoom <= (view.max.y - view.min.y) * slack;
    };
    for (const double zoom : zoom_steps | std::views::reverse)
        if (zoom <= px(4) && fits(zoom)) return zoom;
    return zoom_steps.front();
}

CanvasPainter navigate(Document& document, ImVec2 min, ImVec2 max, bool hovered, bool panning) {
    const ImGuiIO& io = ImGui::GetIO();
    app::View& view = document.view;
    if (view.zoom <= 0) {
        Rect all = pixel_bounds(document.map());
        if (all.empty()) all = enclosing(Placement(document.map()).pixel_bounds({0, 0, 24, 16}));
        view = {to_real(all).centre(), fitting_zoom(painter_for(document, min, max), to_real(all.size()))};
    }
    view.zoom = stepped(view.zoom, 0);
    if (panning) view.centre -= PointF{io.MouseDelta.x, io.MouseDelta.y} * (1 / view.zoom);
    if (hovered) {
        const double notch = px(48) / view.zoom;
        view.centre.x -= notch * (io.MouseWheelH + (io.KeyShift ? io.MouseWheel : 0));
        if (io.KeyAlt) view.centre.y -= notch * io.MouseWheel;
        if (!io.KeyShift && !io.KeyAlt) zoom_at_pointer(document, painter_for(document, min, max));
    }
    return painter_for(document, min, max);
}

} // namespace gulch::ui
