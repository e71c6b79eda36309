#include "core/edit/cell_shapes.hpp"
#include "core/edit/map_size.hpp"
#include "editor/tools/clipboard_actions.hpp"
#include "editor/tools/painting_tool.hpp"

#include <cmath>
#include <vector>

namespace gulch::tools {
namespace {

std::vector<Point> circle_cells(const Map& map, Point centre, Point rim) {
    const auto radius = static_cast<int>(std::lround(std::hypot(rim.x - centre.x, rim.y - centre.y)));
    std::vector<Point> cells;
    outline_of(map, ellipse_cells(unit_rect(centre).grown(radius))).for_each_run([&](Rect run) {
        for (int x = run.x; x < run.right(); ++x)
            cells.push_back({x, run.y});
    });
    return cells;
}

class StampTool : public PaintingTool {
public:
    void hover(Editor& editor, Document& document, const Pointer& pointer) override {
        const std::vector<Point> places = places_for_click(document, pointer);
        preview(editor, document, {places.front(), places.back()},
                [&](Map& map) { return stamp(editor, document, map, places, pointer.cell); });
    }

private:
    void paint(Editor& editor, Document& document, const Pointer& pointer, Point,
               std::optional<Point> previous) override {
        std::vector<Point> places =
            previous ? line_cells(document.map(), *previous, pointer.cell) : places_for_click(document, pointer);
        if (previous) places.erase(places.begin());
        const std::optional<Point> clicked = previous ? std::nullopt : std::optional(pointer.cell);
        editor.stage(document, "Paint", [&](Map& map) { return stamp(editor, document, map, places, clicked); });
        last_painted_ = pointer.cell;
        last_document_ = document.id();
    }

    Marks paint_marks(Editor& editor, Document& document, const Pointer& pointer, std::optional<Point>) override {
        Marks marks{.hint = "Shift draws a line, Ctrl+Shift a circle · right-drag captures · X, Y and Z flip and turn"};
        const Stamp& stamp = document.picked.stamp;
        if (state_of(editor).random)
            marks.cells = {{unit_rect(pointer.cell)}};
        else if (GridGeometry::of(document.map()).staggered())
            marks.region = footprint(document.map(), stamp, pointer.cell);
        else
            marks.cells = {{Rect::at(pointer.cell - stamp.anchor(), stamp.size)}};
        return marks;
    }

    std::vector<Point> places_for_click(const Document& document, const Pointer& pointer) const {
        const bool joined = pointer.shift && last_document_ == document.id() &&
                            !selectable_part(unit_rect(pointer.cell), last_painted_).empty();
        if (!joined) return {pointer.cell};
        return (pointer.ctrl ? circle_cells : line_cells)(document.map(), last_painted_, pointer.cell);
    }

    // The objects that were pasted with the stamp land once for each click, however far it is dragged.
    static Result<> stamp(Editor& editor, Document& document, Map& map, const std::vector<Point>& places,
                          std::optional<Point> clicked) {
        if (state_of(editor).random) return fill(editor, document, map, CellSelection(places));
        GULCH_TRY(paint_stamp(map, target_of(document), document.picked.stamp, places));
        const CopiedCells* pasted = pasted_stamp(document);
        return pasted && clicked ? paste_riders(map, *pasted, *clicked) : Result<>();
    }

    Point last_painted_;
    std::uint64_t last_document_ = 0;
};

} // namespace

std::shared_ptr<Tool> make_stamp_tool() {
    return std::make_shared<StampTool>();
}

} // namespace gulch::tools
