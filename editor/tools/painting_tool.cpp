#include "editor/tools/painting_tool.hpp"

#include "core/base/text.hpp"
#include "core/edit/cell_shapes.hpp"
#include "core/edit/layers.hpp"
#include "core/edit/map_size.hpp"

#include <tuple>
#include <utility>

namespace gulch::tools {
namespace {

Result<> can_paint(const Document& document) {
    GULCH_TRY(require_editable(document.map(), document.picked.layer, LayerType::tiles));
    if (document.picked.stamp.empty()) return fail("pick a tile in the tileset first, or right-click one on the map");
    return {};
}

Rect captured_area(const Map& map, Point start, Point end) {
    return selectable_part(spanned(start, end), start).intersected(paintable_area(map));
}

} // namespace

void PaintingTool::press(Editor& editor, Document& document, const Pointer& pointer) {
    pressed_ = last_ = pointer;
    if (pointer.button == Button::right) return;
    if (const Result<> ready = can_paint(document); !ready) {
        editor.notify(describe(ready.error()), app::Notice::Kind::warning);
        pressed_.reset();
        return;
    }
    paint(editor, document, pointer, pointer.cell, std::nullopt);
}

void PaintingTool::drag(Editor& editor, Document& document, const Pointer& pointer) {
    const Pointer last = std::exchange(last_, pointer);
    if (!pressed_ || pressed_->button == Button::right) return;
    if (std::tie(last.cell, last.shift, last.alt) != std::tie(pointer.cell, pointer.shift, pointer.alt))
        paint(editor, document, pointer, pressed_->cell, last.cell);
}

void PaintingTool::release(Editor& editor, Document& document, const Pointer& pointer) {
    drag(editor, document, pointer);
    const std::optional<Pointer> pressed = std::exchange(pressed_, std::nullopt);
    ++state_of(editor).seed;
    if (!pressed || pressed->button == Button::left) return;
    const CellSelection cells(captured_area(document.map(), pressed->cell, pointer.cell));
    pick_stamp(document, capture_stamp(document.map(), document.picked.layers, cells));
    if (pointer.shift)
        editor.stage(document, "Cut", [&](Map& map) { erase_cells(map, document.picked.layers, cells); });
}

void PaintingTool::cancel() {
    pressed_.reset();
    previewed_ = {};
    preview_.reset();
}

Marks PaintingTool::marks(Editor& editor, Document& document, const Pointer* pointer) {
    if (pressed_ && pressed_->button == Button::right) {
        const Rect area = captured_area(document.map(), pressed_->cell, last_.cell);
        return {.cells = {{area}}, .hint = formatted("Capture {} x {} · Shift cuts", area.width, area.height)};
    }
    if (pressed_) return paint_marks(editor, document, last_, pressed_->cell);
    if (!pointer) return {};
    if (const Result<> ready = can_paint(document); !ready)
        return {.cells = {{unit_rect(pointer->cell), Marks::danger}}, .hint = "Cannot paint: " + ready.error().cause};
    Marks marks = paint_marks(editor, document, *pointer, std::nullopt);
    if (!document.picked.cells.empty() && !document.picked.cells.contains(pointer->cell))
        marks.hint = "Only selected cells are painted · Ctrl+Shift+A selects none";
    return marks;
}

void PaintingTool::preview(Editor& editor, Document& document, std::array<Point, 2> place, const Paint& paint) {
    const ToolState& state = state_of(editor);
    Inputs inputs{document.revision(),
                  document.picked.layer,
                  document.picked.stamp,
                  document.picked.cells,
                  state.random ? std::optional(state.seed) : std::nullopt,
                  place};
    if (inputs != previewed_) {
        previewed_ = std::move(inputs);
        preview_ = document.map();
        if (!can_paint(document) || !paint(*preview_)) preview_.reset();
    }
    document.preview = preview_;
}

Result<> PaintingTool::fill(Editor& editor, const Document& document, Map& map, const CellSelection& cells) {
    const ToolState& state = state_of(editor);
    if (!state.random) return paint_pattern(map, target_of(document), document.picked.stamp, cells);
    const Point corner = cells.bounds().origin();
    Random random(Random(state.seed).next() ^ (static_cast<std::uint64_t>(corner.x) << 32) ^ corner.y);
    return paint_random(map, target_of(document), document.picked.stamp, cells, random);
}

} // namespace gulch::tools
