#pragma once

#include "core/edit/stamp.hpp"
#include "tests/ui/driver.hpp"
#include "tests/unit/edit/scratch_map.hpp"

namespace gulch::test {

// An editor with a small scratch map open.
class Editing : public testing::Test {
protected:
    void open(const ScratchMap& first) {
        scratch = first;
        ui.open(first.map);
        ui.document().view = {Placement(first.map).pixel_bounds(Rect::at({}, first.map.size)).centre(), 2};
        ui.settle();
    }
    void open(const Rows& cells) {
        ScratchMap first(Orientation::orthogonal, {static_cast<int>(cells[0].size()), static_cast<int>(cells.size())});
        first.draw(cells);
        open(first);
    }

    Rows rows(LayerKey layer = {}) {
        scratch.map = ui.map();
        return scratch.rows(layer);
    }
    app::Picked& picked() { return ui.document().picked; }
    std::size_t steps() { return ui.document().history().position(); }
    void pick(std::uint32_t tile) { picked().stamp = make_stamp(ui.map(), Gid{tile}); }

    template <class Gesture>
    void holding(ImGuiKey modifier, Gesture&& gesture) {
        ui.hold(modifier, true);
        gesture();
        ui.hold(modifier, false);
    }

    // The map that the canvas shows with the pointer there.
    Map shown_with_pointer_at(ImVec2 screen) {
        Map shown;
        ui.workbench().overlays.push_back(
            {0, [&](app::Document&, const ui::CanvasPainter& view) { shown = *view.map; }});
        ui.move_to(screen);
        ui.workbench().overlays.pop_back();
        return shown;
    }

    Driver ui;
    ScratchMap scratch;
};

} // namespace gulch::test
