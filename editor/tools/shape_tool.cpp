#include "core/base/text.hpp"
#include "core/edit/cell_shapes.hpp"
#include "core/edit/map_size.hpp"
#include "editor/tools/drag_box.hpp"
#include "editor/tools/painting_tool.hpp"

namespace gulch::tools {
namespace {

Rect dragged_area(Point start, const Pointer& pointer) {
    const auto [corner, opposite] = dragged_corners(start, pointer.cell, pointer);
    return selectable_part(spanned(corner, opposite), start);
}

class ShapeTool : public PaintingTool {
public:
    void hover(Editor& editor, Document& document, const Pointer& pointer) override {
        preview(editor, document, {pointer.cell},
                [&](Map& map) { return fill(editor, document, map, CellSelection(unit_rect(pointer.cell))); });
    }

private:
    void paint(Editor& editor, Document& document, const Pointer& pointer, Point start, std::optional<Point>) override {
        const ToolState& state = state_of(editor);
        const Rect area = dragged_area(start, pointer);
        const CellSelection cells = state.ellipse ? ellipse_cells(area) : CellSelection(area);
        restage(editor, document, "Fill shape",
                [&](Map& map) { return fill(editor, document, map, state.filled ? cells : outline_of(map, cells)); });
    }

    Marks paint_marks(Editor&, Document&, const Pointer& pointer, std::optional<Point> start) override {
        const Rect area = dragged_area(start.value_or(pointer.cell), pointer);
        const std::string what = start ? formatted("{} x {}", area.width, area.height) : "Drag a shape";
        return {.cells = {{area}}, .hint = what + " · Shift makes it square · Alt draws from the middle"};
    }
};

} // namespace

std::shared_ptr<Tool> make_shape_tool() {
    return std::make_shared<ShapeTool>();
}

} // namespace gulch::tools
