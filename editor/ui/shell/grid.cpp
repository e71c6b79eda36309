#include "editor/ui/widgets.hpp"
#include "editor/ui/workbench.hpp"

#include <algorithm>
#include <array>

namespace gulch::ui {
namespace {

constexpr const char* grid_action = "view.grid";

void draw_grid(const CanvasPainter& view) {
    const Map& map = *view.map;
    const double cell_side = std::min(map.tile_size.width, map.tile_size.height) * view.zoom;
    const bool staggered = view.placement.is_staggered();
    if (cell_side < px(staggered ? 12 : 7)) return;
    const Rect cells = map.infinite ? view.visible_cells() : view.visible_cells().intersected(Rect::at({}, map.size));
    if (cells.empty()) return;
    // A mid grey shows on light art and on dark.
    const ImU32 stroke = packed(rgb(0x707078), staggered ? 0.16F : 0.22F);

    if (staggered) {
        for (int y = cells.y; y < cells.bottom(); ++y)
            for (int x = cells.x; x < cells.right(); ++x)
                view.outline_cells(unit_rect({x, y}), stroke);
        return;
    }
    const auto corner = [&](int x, int y) { return view.placement.cell_outline({x, y}).corners[0]; };
    for (int x = cells.x; x <= cells.right(); ++x)
        view.line(std::array{corner(x, cells.y), corner(x, cells.bottom())}, stroke);
    for (int y = cells.y; y <= cells.bottom(); ++y)
        view.line(std::array{corner(cells.x, y), corner(cells.right(), y)}, stroke);
}

} // namespace

void add_grid(Workbench& workbench) {
    workbench.add_toggle({.id = grid_action,
                          .title = "Grid",
                          .menu = "View",
                          .order = 100,
                          .shortcuts = {"Ctrl+G"},
                          .icon = icon::border_all},
                         true);
    workbench.overlays.push_back({100, [&workbench](Document&, const CanvasPainter& view) {
                                      if (workbench.editor.settings.flag(grid_action, true))
                                          draw_grid(view.shifted(view.layer_offset));
                                  }});
}

} // namespace gulch::ui
