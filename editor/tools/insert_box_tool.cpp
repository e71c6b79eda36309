#include "core/render/placement.hpp"
#include "editor/tools/drag_box.hpp"
#include "editor/tools/insert_tool.hpp"

namespace gulch::tools {
namespace {

// The cell under the pixel, in an Object's coordinates.
RectF cell_under(const Map& map, PointF pixel) {
    const Placement placement(map);
    const CellOutline outline = placement.cell_outline(placement.cell_at(pixel));
    std::vector<PointF> corners;
    for (const PointF corner : outline)
        corners.push_back(tidied(placement.from_pixels(corner)));
    return bounds_of(corners);
}

class InsertBoxTool : public InsertTool {
public:
    explicit InsertBoxTool(Shape shape) : shape_(shape) {}

private:
    Result<Object> make(const Document& document, PointF start, const Pointer& pointer, Snap snap) const override {
        const Map& map = document.map();
        const auto [corner, opposite] =
            dragged_corners(snapped_position(map, start, snap), snapped_position(map, pointer.pixel, snap), pointer);
        Object dragged = object_between(shape_, corner, opposite);
        if (is_dragged(start, pointer.pixel, pointer.reach) && !dragged.size.empty()) return dragged;
        // A click, or a drag that snaps to a line, covers the cells that it passed.
        const RectF cells = cell_under(map, start).united(cell_under(map, pointer.pixel));
        return object_between(shape_, cells.origin(), {cells.right(), cells.bottom()});
    }

    std::string hint() const override {
        return "Drag, or click for one cell · Shift makes it square · Alt draws from the middle · Ctrl toggles "
               "snapping";
    }

    Shape shape_;
};

} // namespace

std::shared_ptr<Tool> make_insert_box_tool(Shape shape) {
    return std::make_shared<InsertBoxTool>(shape);
}

} // namespace gulch::tools
