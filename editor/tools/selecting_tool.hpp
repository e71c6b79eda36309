#pragma once

#include "editor/tools/state.hpp"

#include <optional>

namespace gulch::tools {

// What the tools that select cells share: Shift adds, Ctrl subtracts, both intersect, the right button selects
// nothing, and a drag from inside the selection moves it.
class SelectingTool : public Tool {
public:
    void press(Editor& editor, Document& document, const Pointer& pointer) final;
    void drag(Editor& editor, Document& document, const Pointer& pointer) final;
    void release(Editor& editor, Document& document, const Pointer& pointer) final;
    void cancel() final { gesture_.reset(); }
    Marks marks(Editor& editor, Document& document, const Pointer* pointer) final;

protected:
    // The cells that a gesture from `start` to `end` picks.
    virtual CellSelection cells_for(const Document& document, Point start, Point end) = 0;
    // Whether a plain click picks too. If not, it selects nothing.
    virtual bool picks_on_click() const { return true; }

private:
    struct Gesture {
        Pointer pressed;
        Pointer last;
        CellSelection before;
        bool moves = false;
        bool dragged = false;
    };

    void move(Editor& editor, Document& document, const Pointer& pointer) const;

    std::optional<Gesture> gesture_;
};

} // namespace gulch::tools
