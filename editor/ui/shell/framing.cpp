// Where the canvas looks until the designer moves it.

#include "editor/ui/shell/shell.hpp"

#include <algorithm>

namespace gulch::ui {
namespace {

// The sides of a cell on screen, before px().
constexpr float least_readable_cell = 11;
constexpr float least_working_cell = 16;
constexpr float largest_working_cell = 32;

// The view that was last chosen here. While it stands, it follows the size of the canvas.
struct Framing {
    bool is_opening = true;
    bool was_drawn = false;
    app::View view;
    SizeF room;
};

PointF start_of(const Document& document) {
    const Map& level = document.level();
    const Placement placement(level);
    for (const Mark& mark : read_marks(level).value_or(std::vector<Mark>()))
        if (mark.kind == Kind::start) return mark.box.centre();
    if (const Result<KindGrid> grid = document.mode() ? read_kinds(level) : KindGrid{}) {
        const auto start = std::ranges::find_if(grid->cells, [](KindSet cell) { return cell.has(Kind::start); });
        if (const auto index = static_cast<int>(start - grid->cells.begin()); start != grid->cells.end())
            return placement.cell_centre(grid->bounds.origin() +
                                         Point{index % grid->bounds.width, index / grid->bounds.width});
    }
    return placement.cell_centre(cell_bounds(level).origin());
}

// The whole map if its cells are then large enough to paint, or else its start.
app::View opening_view(const Document& document, SizeF room) {
    const RectF all = pixels_to_frame(document.map());
    const double cell = std::max({1, document.map().tile_size.width, document.map().tile_size.height});
    const double whole = fitting_zoom(room, all.size());
    for (const double zoom : {whole, whole_view(document.map(), room).zoom})
        if (zoom * cell >= px(least_readable_cell)) return {all.centre(), zoom};

    const double across = std::max(room.width / all.width, room.height / all.height);
    double zoom = zoom_step_below(std::min(across, px(largest_working_cell) / cell));
    if (zoom * cell < px(least_working_cell)) zoom = stepped_zoom(px(least_working_cell) / cell * 0.99, 1);
    const auto within = [&](double wanted, double low, double length, double screen) {
        const double margin = px(24) / zoom, half = std::min(length / 2 + margin, screen / zoom / 2) - margin;
        return std::max(low + half, std::min(wanted, low + length - half));
    };
    const PointF start = start_of(document);
    return {{within(start.x, all.x, all.width, room.width), within(start.y, all.y, all.height, room.height)}, zoom};
}

} // namespace

void frame_map(Document& document, SizeF room) {
    Framing& framing = document.attachments.get<Framing>();
    app::View& view = document.view;
    const bool was_drawn = std::exchange(framing.was_drawn, true);
    const bool resized = std::exchange(framing.room, room) != room;
    if (view.zoom <= 0)
        framing.is_opening = !was_drawn;
    else if (!resized || view.zoom != framing.view.zoom || view.centre != framing.view.centre)
        return;
    view = framing.view = framing.is_opening ? opening_view(document, room) : whole_view(document.map(), room);
}

} // namespace gulch::ui
