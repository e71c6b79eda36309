#include "editor/modes/canyon/stitching.hpp"

#include "core/edit/cell_shapes.hpp"
#include "core/edit/layers.hpp"
#include "core/edit/paint.hpp"
#include "core/modes/canyon/rules/replay.hpp"
#include "editor/app/problems/problems.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace gulch::app {

Stitching& Stitching::of(Document& document, const canyon::Pool& pool) {
    Stitching& stitching = document.attachments.get<Stitching>();
    const std::optional<int> selected = Problems::of(document).selected;
    const Report* report = current_report(document);
    if (std::exchange(stitching.shown_finding_, selected) != selected && selected && report)
        stitching.bands = std::any_cast<const canyon::Replay&>(report->findings[*selected].replay).bands;

    const std::vector<int> in_use = pool.numbers_in_use();
    std::size_t next = 0;
    stitching.bands.resize(2);
    for (canyon::Band& band : stitching.bands) {
        band.resize(pool.lanes, -1);
        for (int& number : band)
            if (const int usual = in_use[next++ % in_use.size()]; number < 0 || number >= std::ssize(pool.regions))
                number = usual;
    }
    return stitching;
}

void Stitching::shuffle(const canyon::Pool& pool) {
    for (canyon::Band& band : bands)
        band = canyon::draw_band(pool, random_);
}

void Stitching::paint_to(Editor& editor, Document& document, const canyon::Pool& pool, Point place, bool erase) {
    if (last_place_ == place) return;
    const bool starts = !last_place_;
    const Point from = std::exchange(last_place_, place).value_or(place);
    const Picked& picked = document.picked;
    const bool can_paint =
        require_editable(document.map(), picked.layer, LayerType::tiles) && (erase || !picked.stamp.empty());
    if (!can_paint && !starts) return;
    const canyon::World world(pool, bands);
    const Point shift = cell_shift(document.map(), document.current_layer_offset());
    editor.stage(document, erase ? "Erase" : "Paint", [&](Map& map) -> Result<> {
        GULCH_TRY(require_editable(map, picked.layer, LayerType::tiles));
        if (!can_paint) return fail("Pick a tile in the Tileset panel first.");
        for (const Point step : line_cells(map, from, place)) {
            if (!world.in_live_band(step)) continue;
            const Rect region = pool.regions[bands[world.band_at(step)][step.x / pool.region_size.width]].cells;
            const std::array cell{*world.map_cell(pool, step) - shift};
            if (erase)
                erase_cells(map, std::array{picked.layer}, CellSelection(cell));
            else
                GULCH_TRY(paint_stamp(map, {picked.layer, CellSelection(region.moved(-shift))}, picked.stamp, cell));
        }
        return {};
    });
}

} // namespace gulch::app
