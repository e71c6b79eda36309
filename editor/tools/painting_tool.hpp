#pragma once

#include "core/edit/paint.hpp"
#include "editor/tools/state.hpp"

#include <functional>
#include <optional>
#include <string>

namespace gulch::tools {

// What the tools that paint with the stamp share: the right button captures one, and a preview is kept for as long as
// it would come out the same.
class PaintingTool : public Tool {
public:
    void press(Editor& editor, Document& document, const Pointer& pointer) final;
    void drag(Editor& editor, Document& document, const Pointer& pointer) final;
    void release(Editor& editor, Document& document, const Pointer& pointer) final;
    void cancel() override;
    Marks marks(Editor& editor, Document& document, const Pointer* pointer) final;

protected:
    using Paint = std::function<Result<>(Map&)>;

    // Called for the press, and whenever the pointer's cell or the keys change until the release. `start` is the cell
    // pressed, and `previous` that of the last call, or nothing at first.
    virtual void paint(Editor&, Document&, const Pointer&, Point start, std::optional<Point> previous) = 0;
    // `start` is nothing unless the button is down.
    virtual Marks paint_marks(Editor&, Document&, const Pointer&, std::optional<Point> start) = 0;

    // `place` stands for all that the caller knows to change the outcome.
    void preview(Editor& editor, Document& document, std::array<Point, 2> place, const Paint& paint);
    static PaintTarget target_of(const Document& document) { return {document.picked.layer, document.picked.cells}; }
    // Repeats the stamp over the cells, or draws from it in random mode.
    static Result<> fill(Editor& editor, const Document& document, Map& map, const CellSelection& cells);

private:
    struct Inputs {
        std::uint64_t revision = 0;
        LayerKey layer;
        Stamp stamp;
        CellSelection selection;
        std::optional<std::uint64_t> seed;
        std::array<Point, 2> place;

        bool operator==(const Inputs&) const = default;
    };

    std::optional<Pointer> pressed_;
    Pointer last_;
    Inputs previewed_;
    std::optional<Map> preview_;
};

} // namespace gulch::tools
