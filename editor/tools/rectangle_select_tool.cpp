#include "core/edit/cell_shapes.hpp"
#include "core/edit/map_size.hpp"
#include "editor/tools/selecting_tool.hpp"

namespace gulch::tools {
namespace {

class RectangleSelectTool : public SelectingTool {
    CellSelection cells_for(const Document& document, Point start, Point end) override {
        return CellSelection(selectable_part(spanned(start, end), start).intersected(paintable_area(document.map())));
    }
    bool picks_on_click() const override { return false; }
};

} // namespace

std::shared_ptr<Tool> make_rectangle_select_tool() {
    return std::make_shared<RectangleSelectTool>();
}

} // namespace gulch::tools
