#include "editor/tools/selecting_tool.hpp"

#include "core/base/text.hpp"
#include "core/edit/layers.hpp"
#include "core/edit/paint.hpp"
#include "editor/tools/drag_box.hpp"

#include <utility>

namespace gulch::tools {
namespace {

CellSelection combined(const CellSelection& before, const CellSelection& cells, const Pointer& keys) {
    if (keys.shift) return keys.ctrl ? before.intersected(cells) : before.united(cells);
    return keys.ctrl ? before.without(cells) : cells;
}

bool would_move(const Document& document, const Pointer& pointer) {
    return !pointer.shift && !pointer.ctrl && document.picked.cells.contains(pointer.cell) &&
           require_editable(document.map(), document.picked.layer, LayerType::tiles);
}

} // namespace

void SelectingTool::press(Editor&, Document& document, const Pointer& pointer) {
    if (pointer.button == Button::right)
        document.picked.cells = {};
    else
        gesture_ = Gesture{pointer, pointer, document.picked.cells, would_move(document, pointer)};
}

void SelectingTool::drag(Editor& editor, Document& document, const Pointer& pointer) {
    if (!gesture_) return;
    const Pointer last = std::exchange(gesture_->last, pointer);
    gesture_->dragged |= pointer.cell != last.cell || is_dragged(gesture_->pressed.pixel, pointer.pixel, pointer.reach);
    if (gesture_->moves && (pointer.cell != last.cell || pointer.ctrl != last.ctrl || pointer.alt != last.alt))
        move(editor, document, pointer);
}

void SelectingTool::move(Editor& editor, Document& document, const Pointer& pointer) const {
    const Shift shift = GridGeometry::of(document.map()).shift(gesture_->pressed.cell, pointer.cell);
    const bool copies = (pointer.ctrl || pointer.alt) && pointer.cell != gesture_->pressed.cell;
    restage(editor, document, copies ? "Copy selection" : "Move selection",
            [&](Map& map) { move_cells(map, document.picked.layers, gesture_->before, shift, copies); });
    document.picked.cells = on_map(document.map(), gesture_->before.moved(shift));
}

void SelectingTool::release(Editor& editor, Document& document, const Pointer& pointer) {
    drag(editor, document, pointer);
    const std::optional<Gesture> gesture = std::exchange(gesture_, std::nullopt);
    if (!gesture || (gesture->moves && gesture->dragged)) return;
    const Pointer& pressed = gesture->pressed;
    const bool picks = gesture->dragged || pressed.shift || pressed.ctrl || picks_on_click();
    document.picked.cells =
        picks ? combined(gesture->before, cells_for(document, pressed.cell, pointer.cell), pressed) : CellSelection();
}

Marks SelectingTool::marks(Editor&, Document& document, const Pointer* pointer) {
    if (gesture_ ? gesture_->moves : pointer && would_move(document, *pointer))
        return {.hint = "Drag to move what the selected layers hold here · hold Ctrl while dragging to copy"};
    if (!gesture_ && !pointer) return {};
    const Point end = gesture_ ? gesture_->last.cell : pointer->cell;
    Marks marks;
    marks.region = cells_for(document, gesture_ ? gesture_->pressed.cell : end, end);
    const Rect bounds = marks.region.bounds();
    marks.hint = formatted("{} x {} · Shift adds, Ctrl subtracts, both intersect · right-click selects nothing",
                           bounds.width, bounds.height);
    return marks;
}

} // namespace gulch::tools
