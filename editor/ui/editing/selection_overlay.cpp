#include "core/edit/cell_shapes.hpp"
#include "editor/ui/workbench.hpp"

#include <array>

namespace gulch::ui {
namespace {

// Past these, the cells are so small on screen that the tint alone shows the selection.
constexpr std::int64_t most_cells_in_view = 1 << 18;
constexpr std::int64_t most_cells_on_the_edge = 8192;

void draw_outer_sides(const CanvasPainter& view, const CellSelection& cells, Point cell) {
    const CellOutline outline = view.placement.cell_outline(cell);
    const PointF centre = view.placement.cell_centre(cell);
    for (std::size_t index = 0; index < outline.count; ++index) {
        const std::array side{outline.corners[index], outline.corners[(index + 1) % outline.count]};
        if (!cells.contains(view.placement.cell_at(side[0] + side[1] - centre)))
            view.line(side, packed(colour::text), 1.5F);
    }
}

void draw_selection(Document& document, const CanvasPainter& canvas) {
    const CellSelection& cells = document.picked.cells;
    if (cells.empty()) return;
    const CanvasPainter view = canvas.shifted(canvas.layer_offset);
    view.fill_cells(cells, packed(colour::info, 0.3F));
    const CellSelection near = cells.intersected(view.visible_cells().grown(2));
    if (near.count() > most_cells_in_view) return;
    const CellSelection edge = outline_of(document.map(), near);
    if (edge.count() > most_cells_on_the_edge) return;
    edge.for_each_run([&](Rect run) {
        for (int x = run.x; x < run.right(); ++x)
            draw_outer_sides(view, cells, {x, run.y});
    });
}

} // namespace

void add_selection_overlay(Workbench& workbench) {
    workbench.overlays.push_back({300, draw_selection});
}

} // namespace gulch::ui
