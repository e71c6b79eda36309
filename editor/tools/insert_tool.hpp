#pragma once

#include "editor/tools/state.hpp"

#include <optional>
#include <string>

namespace gulch::tools {

// Adds the object to the current layer as one undo step, and selects it.
void insert_object(Editor& editor, Document& document, Object object);

// A tool that makes an object from one press and release, and shows it until then.
class InsertTool : public Tool {
public:
    void hover(Editor& editor, Document& document, const Pointer& pointer) final;
    void press(Editor& editor, Document& document, const Pointer& pointer) final;
    void drag(Editor& editor, Document& document, const Pointer& pointer) final;
    void release(Editor& editor, Document& document, const Pointer& pointer) final;
    void cancel() final { start_.reset(); }
    Marks marks(Editor& editor, Document& document, const Pointer* pointer) final;

protected:
    // `start` is the pixel that was pressed.
    virtual Result<Object> make(const Document& document, PointF start, const Pointer& pointer, Snap snap) const = 0;
    virtual std::string hint() const { return "Click to place it · Ctrl toggles snapping to the grid"; }

private:
    std::optional<PointF> start_;
};

} // namespace gulch::tools
