#include "core/edit/flood.hpp"
#include "editor/tools/painting_tool.hpp"
#include "editor/tools/region_cache.hpp"

namespace gulch::tools {
namespace {

class BucketTool : public PaintingTool {
public:
    void hover(Editor& editor, Document& document, const Pointer& pointer) override {
        const CellSelection cells = region(document, pointer);
        preview(editor, document, {cache_.seed(), Point{pointer.shift, 0}},
                [&](Map& map) { return fill(editor, document, map, cells); });
    }

private:
    void paint(Editor& editor, Document& document, const Pointer& pointer, Point,
               std::optional<Point> previous) override {
        if (previous) return;
        const CellSelection cells = region(document, pointer);
        if (!cells.empty())
            editor.stage(document, "Fill", [&](Map& map) { return fill(editor, document, map, cells); });
    }

    Marks paint_marks(Editor&, Document&, const Pointer& pointer, std::optional<Point>) override {
        return {.cells = {{unit_rect(pointer.cell)}}, .hint = "Shift fills the whole selection · right-drag captures"};
    }

    CellSelection region(const Document& document, const Pointer& pointer) {
        const app::Picked& picked = document.picked;
        const CellSelection& joined = cache_.at(document, pointer.cell, picked.cells, [&] {
            return connected_cells(document.map(), picked.layer, pointer.cell, picked.cells);
        });
        return pointer.shift && picked.cells.contains(pointer.cell) ? picked.cells : joined;
    }

    RegionCache cache_;
};

} // namespace

std::shared_ptr<Tool> make_bucket_tool() {
    return std::make_shared<BucketTool>();
}

} // namespace gulch::tools
