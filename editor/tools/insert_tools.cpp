#include "editor/tools/insert_tools.hpp"

#include "core/edit/layers.hpp"
#include "core/edit/objects.hpp"
#include "core/render/placement.hpp"
#include "editor/app/templates.hpp"
#include "editor/tools/drag_box.hpp"
#include "editor/tools/state.hpp"

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

// The tools that make objects.
namespace gulch::tools {
namespace {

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

struct UsedClasses : std::map<LayerKey, std::string> {};

// Until one is picked on this layer, it is that of the layer's newest object.
std::string last_class(Document& document) {
    const UsedClasses& used = document.attachments.get<UsedClasses>();
    if (const auto found = used.find(document.picked.layer); found != used.end()) return found->second;
    const ObjectGroup* group = document.current_layer() ? document.current_layer()->objects() : nullptr;
    if (!group) return {};
    const Object* newest = nullptr;
    for (const Shared<Object>& object : *group->objects)
        if (object->template_file->empty() && (!newest || object->id >= newest->id)) newest = &*object;
    return newest ? newest->class_name : "";
}

// Adds the object to the current layer of `map`. A template or a tile may have given it a class already.
Result<ObjectKey> add_new_object(Document& document, Map& map, Object object) {
    if (object.shape != Shape::text && object.template_file->empty() && effective_class(map, object).empty())
        object.class_name = last_class(document);
    return add_object(map, document.picked.layer, std::move(object));
}

// Adds the object to the current layer as one undo step, and selects it.
void insert_object(Editor& editor, Document& document, Object object) {
    const Shape shape = object.shape;
    Result<ObjectKey> key;
    const auto add = [&](Map& map) { return key = add_new_object(document, map, std::move(object)); };
    if (!editor.edit(document, "Insert object", add)) return;
    pick_objects(document, {*key});
    if (shape != Shape::text) return;
    // Or the next text would be shown over the one being typed.
    editor.choose_tool("objects");
    show_properties(editor, ObjectField::words);
}

void InsertTool::hover(Editor& editor, Document& document, const Pointer& pointer) {
    Result<Object> object = make(document, start_.value_or(pointer.pixel), pointer, snap_for(editor, pointer));
    Map map = document.map();
    if (object && add_new_object(document, map, *std::move(object))) document.preview = std::move(map);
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

// The cell under the pixel, in an Object's coordinates.
RectF cell_under(const Map& map, PointF pixel) {
    const Placement placement(map);
    const CellOutline outline = placement.cell_outline(placement.cell_at(pixel));
    std::vector<PointF> corners;
    for (const PointF corner : outline)
        corners.push_back(tidied(placement.from_pixels(corner)));
    return bounds_of(corners);
}

class InsertBoxTool : public InsertTool {
public:
    explicit InsertBoxTool(Shape shape) : shape_(shape) {}

private:
    Result<Object> make(const Document& document, PointF start, const Pointer& pointer, Snap snap) const override {
        const Map& map = document.map();
        const auto [corner, opposite] =
            dragged_corners(snapped_position(map, start, snap), snapped_position(map, pointer.pixel, snap), pointer);
        Object dragged = object_between(shape_, corner, opposite);
        if (is_dragged(start, pointer.pixel, pointer.reach) && !dragged.size.empty()) return dragged;
        // A click, or a drag that snaps to a line, covers the cells that it passed.
        const RectF cells = cell_under(map, start).united(cell_under(map, pointer.pixel));
        return object_between(shape_, cells.origin(), {cells.right(), cells.bottom()});
    }

    std::string hint() const override {
        return "Drag, or click for one cell · Shift makes it square · Alt draws from the middle · Ctrl toggles "
               "snapping";
    }

    Shape shape_;
};

class InsertPointTool : public InsertTool {
    Result<Object> make(const Document& document, PointF, const Pointer& pointer, Snap snap) const override {
        return Object{.position = snapped_position(document.map(), pointer.pixel, snap), .shape = Shape::point};
    }
};

// Without a background of its own, a map is shown on a dark one.
Colour legible_colour(const Map& map) {
    const Colour ground = map.background.value_or(Colour{});
    return rgb(ground.red + 2 * ground.green + ground.blue > 512 ? 0x000000 : 0xFFFFFF);
}

class InsertTextTool : public InsertTool {
    Result<Object> make(const Document& document, PointF, const Pointer& pointer, Snap snap) const override {
        return Object{.position = snapped_position(document.map(), pointer.pixel, snap),
                      .size = {96, 20},
                      .shape = Shape::text,
                      .text = Text{.content = "Text", .colour = legible_colour(document.map()), .wrap = true}};
    }
};

// The tile selected in the tileset panel, flipped as the stamp is.
Result<Gid> picked_tile(const Document& document) {
    const app::Picked& picked = document.picked;
    if (picked.tiles.empty()) return fail("pick a tile in the tileset first");
    Gid gid = document.map().tilesets[picked.tileset].gid_of(picked.tiles.front());
    if (picked.stamp.size == Size{1, 1})
        gid.bits |= picked.stamp.layers.front().cells.at({}).bits & (Gid::flip_horizontal | Gid::flip_vertical);
    return gid;
}

class InsertTileTool : public InsertTool {
    Result<Object> make(const Document& document, PointF, const Pointer& pointer, Snap snap) const override {
        GULCH_LET(gid, picked_tile(document));
        Object object = tile_object(document.map(), gid, pointer.pixel);
        object.position = snapped(document.map(), object.position, snap);
        return object;
    }
};

class InsertTemplateTool : public Tool {
public:
    void hover(Editor& editor, Document& document, const Pointer& pointer) override {
        if (Map map = document.map(); place(editor, document, map, pointer)) document.preview = std::move(map);
    }

    void drag(Editor& editor, Document& document, const Pointer& pointer) override {
        if (pointer.button == Button::left) hover(editor, document, pointer);
    }

    void release(Editor& editor, Document& document, const Pointer& pointer) override {
        if (pointer.button != Button::left) return;
        Result<ObjectKey> key;
        const auto add = [&](Map& map) { return key = place(editor, document, map, pointer); };
        if (editor.edit(document, "Insert template", add)) pick_objects(document, {*key});
    }

    Marks marks(Editor& editor, Document&, const Pointer*) override {
        const app::OpenTemplate* picked = app::picked_template(editor);
        if (!picked) return {.hint = "Pick a template in the Templates panel"};
        return {.hint = "Click to place " + to_utf8(picked->loaded.file.filename()) +
                        " · Ctrl toggles snapping to the grid"};
    }

private:
    static Result<ObjectKey> place(Editor& editor, Document& document, Map& map, const Pointer& pointer) {
        const app::OpenTemplate* picked = app::picked_template(editor);
        if (!picked) return fail("pick a template in the Templates panel first");
        GULCH_LET(object, instance_of(map, picked->loaded));
        move_object(map, object, pointer.pixel - object_bounds(map, object).centre());
        object.position = snapped(map, object.position, snap_for(editor, pointer));
        return add_new_object(document, map, std::move(object));
    }
};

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

std::shared_ptr<Tool> make_insert_box_tool(Shape shape) {
    return std::make_shared<InsertBoxTool>(shape);
}

std::shared_ptr<Tool> make_insert_point_tool() {
    return std::make_shared<InsertPointTool>();
}

std::shared_ptr<Tool> make_insert_text_tool() {
    return std::make_shared<InsertTextTool>();
}

std::shared_ptr<Tool> make_insert_tile_tool() {
    return std::make_shared<InsertTileTool>();
}

std::shared_ptr<Tool> make_insert_template_tool() {
    return std::make_shared<InsertTemplateTool>();
}

void note_class_used(Document& document, LayerKey layer, std::string class_name) {
    document.attachments.get<UsedClasses>()[layer] = std::move(class_name);
}

std::shared_ptr<Tool> make_insert_path_tool(Shape shape) {
    return std::make_shared<InsertPathTool>(shape);
}

} // namespace gulch::tools
