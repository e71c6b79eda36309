#include "editor/tools/insert_tool.hpp"

#include "core/edit/layers.hpp"
#include "core/edit/objects.hpp"

#include <utility>

namespace gulch::tools {

void insert_object(Editor& editor, Document& document, Object object) {
    Result<ObjectKey> key;
    const auto add = [&](Map& map) { return key = add_object(map, document.picked.layer, std::move(object)); };
    if (editor.edit(document, "Insert object", add)) pick_objects(document, {*key});
}

void InsertTool::hover(Editor& editor, Document& document, const Pointer& pointer) {
    Result<Object> object = make(document, start_.value_or(pointer.pixel), pointer, snap_for(editor, pointer));
    Map map = document.map();
    if (object && add_object(map, document.picked.layer, *std::move(object))) document.preview = std::move(map);
}

void InsertTool::press(Editor&, Document&, const Pointer& pointer) {
    if (pointer.button == Button::left) start_ = pointer.pixel;
}

void InsertTool::drag(Editor& editor, Document& document, const Pointer& pointer) {
    if (start_) hover(editor, document, pointer);
}

void InsertTool::release(Editor& editor, Document& document, const Pointer& pointer) {
    const std::optional<PointF> start = std::exchange(start_, std::nullopt);
    if (!start) return;
    if (Result<Object> object = make(document, *start, pointer, snap_for(editor, pointer)))
        insert_object(editor, document, *std::move(object));
    else
        editor.notify(describe(object.error()), app::Notice::Kind::warning);
}

Marks InsertTool::marks(Editor&, Document& document, const Pointer*) {
    Result<> ready = require_editable(document.map(), document.picked.layer, LayerType::objects);
    if (ready) ready = make(document, {}, {}, Snap::none).transform([](const Object&) {});
    return {.hint = ready ? hint() : "Cannot insert: " + ready.error().cause};
}

} // namespace gulch::tools
