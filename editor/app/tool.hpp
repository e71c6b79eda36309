#pragma once

#include "core/base/colour.hpp"
#include "core/base/geometry.hpp"
#include "core/edit/selection.hpp"
#include "editor/app/actions.hpp"

#include <memory>
#include <string>
#include <vector>

namespace gulch::app {

class Editor;

enum class Button { left, right };

// The mouse over the canvas, in the frame of the current layer: its offset is already taken off.
struct Pointer {
    PointF pixel;
    Point cell;
    Button button = Button::left;
    bool shift = false;
    bool ctrl = false;
    bool alt = false;
    bool double_click = false;
    double reach = 4; // How many map pixels count as "on" a handle or a line at this zoom.
};

// What a tool wants drawn over the map, in the same frame as Pointer.
struct Marks {
    static constexpr Colour usual = rgb(0x6CB6FF);
    static constexpr Colour danger = rgb(0xFF6B5E);

    struct Cells {
        Rect area; // Outlined, and lightly filled.
        Colour colour = usual;
    };
    struct Line {
        std::vector<PointF> points;
        bool closed = false;
        Colour colour = usual;
    };
    struct Handle {
        PointF pixel;
        bool round = false;
        bool lit = false;
    };
    std::vector<Cells> cells;
    CellSelection region; // Lightly filled.
    std::vector<Line> lines;
    std::vector<Handle> handles;
    std::string hint; // For the status bar.
};

// Pointer events in, edits out. A gesture stages its change; the canvas commits it after release().
class Tool {
public:
    virtual ~Tool() = default;

    // In each frame while the pointer is over the canvas and no button is down: the time to set Document::preview.
    virtual void hover(Editor&, Document&, const Pointer&) {}
    virtual void press(Editor&, Document&, const Pointer&) {}
    // In each frame between press and release, moved or not.
    virtual void drag(Editor&, Document&, const Pointer&) {}
    virtual void release(Editor&, Document&, const Pointer&) {}
    // Enter.
    virtual void confirm(Editor&, Document&) {}
    // Escape, undo, or a change of tool or document: forget the gesture. What it staged is dealt with.
    virtual void cancel() {}
    // `pointer` is null while it is off the canvas.
    virtual Marks marks(Editor&, Document&, const Pointer* /*pointer*/) { return {}; }
};

struct ToolEntry {
    std::string id; // "stamp". Its action is "tool.stamp".
    std::string title;
    std::string shortcut;
    std::string_view icon;
    Needs needs = Needs::tile_layer;
    int order = 0; // In the tool bar. The first that fits a layer is its default.
    std::shared_ptr<Tool> tool;
};

} // namespace gulch::app
