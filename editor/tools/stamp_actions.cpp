#include "core/base/text.hpp"
#include "core/edit/objects.hpp"
#include "core/edit/paint.hpp"
#include "editor/app/icons.hpp"
#include "editor/tools/clipboard_actions.hpp"
#include "editor/tools/state.hpp"

#include <string>

namespace gulch::tools {
namespace {

// The usual arrows for rotating would look like undo and redo beside them.
constexpr std::string_view arrow_turn_down = "\uf149";
constexpr std::string_view arrow_turn_up = "\uf148";

// Turns what the current tool works with: the selected objects, the selected cells, or the stamp.
void turn_subject(Editor& editor, Document& document, Turn turn) {
    app::Picked& picked = document.picked;
    const bool flips = turn == Turn::flip_horizontal || turn == Turn::flip_vertical;
    if (is_met(Needs::object_layer, &document) && !is_current_tool(editor, "tile")) {
        edit_now(editor, document, flips ? "Flip objects" : "Rotate objects", [&](Map& map) {
            const PointF about = bounds_of_objects(map, picked.objects).centre();
            change_objects(map, picked.objects,
                           [&](Object& object, PointF offset) { turn_object(map, object, turn, about - offset); });
        });
    } else if (is_selecting(editor) && !picked.cells.empty()) {
        edit_now(editor, document, flips ? "Flip selection" : "Rotate selection",
                 [&](Map& map) { picked.cells = turn_cells(map, picked.layers, picked.cells, turn); });
    } else if (CopiedCells* pasted = pasted_stamp(document)) {
        *pasted = turned(*pasted, turn);
        picked.stamp = pasted->stamp;
    } else {
        picked.stamp = turned(picked.stamp, turn);
    }
}

void add_turn_actions(Editor& editor) {
    const auto add = [&](const char* id, const char* title, const char* key, std::string_view icon, Turn turn) {
        editor.add_action({id,
                           title,
                           "Edit",
                           300 + std::to_underlying(turn),
                           {key},
                           icon,
                           Needs::document,
                           [&editor, turn](Document* document) { turn_subject(editor, *document, turn); }});
    };
    add("edit.flip_horizontal", "Flip horizontally", "X", icon::left_right, Turn::flip_horizontal);
    add("edit.flip_vertical", "Flip vertically", "Y", icon::up_down, Turn::flip_vertical);
    add("edit.rotate_right", "Rotate right", "Z", arrow_turn_down, Turn::clockwise);
    add("edit.rotate_left", "Rotate left", "Shift+Z", arrow_turn_up, Turn::anticlockwise);
}

void store(Editor& editor, const Document& document, int number) {
    const app::Picked& picked = document.picked;
    const Stamp stamp = is_selecting(editor) && !picked.cells.empty()
                            ? capture_stamp(document.map(), picked.layers, picked.cells)
                            : picked.stamp;
    if (stamp.empty()) return editor.notify("There is no stamp to store: pick or capture some tiles first.");
    state_of(editor).stamps[number - 1] = stamp;
    editor.notify(formatted("Stamp stored. Press {} to use it again.", number));
}

void recall(Editor& editor, Document& document, int number) {
    pick_stamp(document, state_of(editor).stamps[number - 1]);
    if (!is_current_tool(editor, "bucket") && !is_current_tool(editor, "shape")) editor.choose_tool("stamp");
}

void add_slot_actions(Editor& editor, int number) {
    editor.add_action({.id = formatted("stamp.store_{}", number),
                       .title = formatted("Store stamp {}", number),
                       .shortcuts = {formatted("Ctrl+{}", number)},
                       .needs = Needs::tile_layer,
                       .run = [&editor, number](Document* document) { store(editor, *document, number); }});
    editor.add_action(
        {.id = formatted("stamp.recall_{}", number),
         .title = formatted("Use stamp {}", number),
         .shortcuts = {std::to_string(number)},
         .needs = Needs::tile_layer,
         .run = [&editor, number](Document* document) { recall(editor, *document, number); },
         .enabled = [&editor, number](Document*) { return !state_of(editor).stamps[number - 1].empty(); }});
}

} // namespace

void add_stamp_actions(Editor& editor) {
    add_turn_actions(editor);
    ToolState& state = state_of(editor);
    editor.add_action({.id = "edit.random",
                       .title = "Paint at random",
                       .menu = "Edit",
                       .order = 310,
                       .shortcuts = {"D"},
                       .icon = icon::dice,
                       .needs = Needs::tile_layer,
                       .run = [&state](Document*) { state.random = !state.random; },
                       .checked = [&state](Document*) { return state.random; }});
    for (int number = 1; number <= std::ssize(state.stamps); ++number)
        add_slot_actions(editor, number);
}

} // namespace gulch::tools
