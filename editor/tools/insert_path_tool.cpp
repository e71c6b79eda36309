#include "core/render/placement.hpp"
#include "editor/tools/drag_box.hpp"
#include "editor/tools/insert_tool.hpp"

#include <utility>
#include <vector>

namespace gulch::tools {
namespace {

class InsertPathTool : public Tool {
public:
    explicit InsertPathTool(Shape shape) : shape_(shape) {}

    void press(Editor& editor, Document& document, const Pointer& pointer) override {
        if (pointer.button == Button::right) return confirm(editor, document);
        if (closes(document.map(), pointer)) return finish(editor, document, Shape::polygon);
        const bool on_last =
            !positions_.empty() && (pointer.double_click || is_on(document.map(), positions_.back(), pointer));
        if (on_last && positions_.size() > 1) return confirm(editor, document);
        const PointF position = snapped_position(document.map(), pointer.pixel, snap_for(editor, pointer));
        if (positions_.empty() || position != positions_.back()) positions_.push_back(position);
    }

    void confirm(Editor& editor, Document& document) override {
        finish(editor, document, positions_.size() > 2 ? shape_ : Shape::polyline);
    }

    void cancel() override { positions_.clear(); }

    Marks marks(Editor& editor, Document& document, const Pointer* pointer) override {
        const Map& map = document.map();
        const Placement placement(map);
        Marks marks{.hint = "Click each corner · Enter, a double click or a right click ends it · Escape cancels"};
        Marks::Line line{.closed = shape_ == Shape::polygon};
        for (const PointF position : positions_)
            line.points.push_back(placement.to_pixels(position));
        const bool closing = pointer && closes(map, *pointer);
        if (pointer && !closing)
            line.points.push_back(
                placement.to_pixels(snapped_position(map, pointer->pixel, snap_for(editor, *pointer))));
        for (const PointF pixel : line.points)
            marks.handles.push_back({pixel, true, closing && marks.handles.empty()});
        line.closed |= closing;
        marks.lines.push_back(std::move(line));
        return marks;
    }

private:
    static bool is_on(const Map& map, PointF position, const Pointer& pointer) {
        return !is_dragged(Placement(map).to_pixels(position), pointer.pixel, pointer.reach);
    }

    bool closes(const Map& map, const Pointer& pointer) const {
        return positions_.size() > 2 && is_on(map, positions_.front(), pointer);
    }

    void finish(Editor& editor, Document& document, Shape shape) {
        const std::vector<PointF> positions = std::exchange(positions_, {});
        if (positions.size() > 1) insert_object(editor, document, object_through(shape, positions));
    }

    Shape shape_;
    std::vector<PointF> positions_;
};

} // namespace

std::shared_ptr<Tool> make_insert_path_tool(Shape shape) {
    return std::make_shared<InsertPathTool>(shape);
}

} // namespace gulch::tools
