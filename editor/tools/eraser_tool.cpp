#include "core/edit/cell_shapes.hpp"
#include "core/edit/layers.hpp"
#include "core/edit/map_size.hpp"
#include "core/edit/paint.hpp"
#include "editor/tools/state.hpp"

#include <optional>

namespace gulch::tools {
namespace {

void erase(const Document& document, Map& map, const CellSelection& cells, bool all_layers) {
    const app::Picked& picked = document.picked;
    erase_cells(map, all_layers ? top_layers(map) : picked.layers,
                picked.cells.empty() ? cells : cells.intersected(picked.cells));
}

class EraserTool : public Tool {
public:
    void hover(Editor&, Document& document, const Pointer& pointer) override {
        document.preview = document.map();
        erase(document, *document.preview, CellSelection(unit_rect(pointer.cell)), pointer.shift);
    }

    void press(Editor& editor, Document& document, const Pointer& pointer) override {
        if (const Result<> ready = require_editable(document.map(), document.picked.layer, LayerType::tiles); !ready)
            editor.notify(describe(ready.error()), app::Notice::Kind::warning);
        pressed_ = pointer;
        last_ = pointer.cell;
        drag(editor, document, pointer);
    }

    void drag(Editor& editor, Document& document, const Pointer& pointer) override {
        if (!pressed_) return;
        const Point previous = std::exchange(last_, pointer.cell);
        if (pressed_->button == Button::right)
            restage(editor, document, "Erase",
                    [&](Map& map) { erase(document, map, CellSelection(box()), pointer.shift); });
        else
            editor.stage(document, "Erase", [&](Map& map) {
                erase(document, map, CellSelection(line_cells(map, previous, last_)), pointer.shift);
            });
    }

    void release(Editor& editor, Document& document, const Pointer& pointer) override {
        drag(editor, document, pointer);
        cancel();
    }

    void cancel() override { pressed_.reset(); }

    Marks marks(Editor&, Document&, const Pointer* pointer) override {
        Marks marks{.hint = "Right-drag erases a rectangle · Shift erases on all layers"};
        if (pressed_ && pressed_->button == Button::right)
            marks.cells = {{box(), Marks::danger}};
        else if (pointer)
            marks.cells = {{unit_rect(pointer->cell), Marks::danger}};
        return marks;
    }

private:
    Rect box() const { return selectable_part(spanned(pressed_->cell, last_), pressed_->cell); }

    std::optional<Pointer> pressed_;
    Point last_;
};

} // namespace

std::shared_ptr<Tool> make_eraser_tool() {
    return std::make_shared<EraserTool>();
}

} // namespace gulch::tools
