#include "core/edit/map_size.hpp"
#include "editor/app/icons.hpp"
#include "editor/tools/state.hpp"

namespace gulch::tools {
namespace {

void crop(Editor& editor, Document& document, Rect area, bool remove_objects) {
    if (area.empty()) return editor.notify("The map holds nothing to crop to.");
    edit_now(editor, document, "Crop map", [&](Map& map) {
        resize_map(map, area, remove_objects);
        document.picked.cells = {};
    });
    document.view.zoom = 0;
}

void toggle_infinite(Editor& editor, Document& document) {
    const bool infinite = !document.map().infinite;
    edit_now(editor, document, infinite ? "Make map infinite" : "Make map finite", [&](Map& map) {
        set_infinite(map, infinite);
        document.picked.cells = {};
    });
    if (!infinite) document.view.zoom = 0;
}

} // namespace

void add_map_actions(Editor& editor) {
    editor.add_action(
        {.id = "map.crop",
         .title = "Crop to selection",
         .menu = "Map",
         .order = 11,
         .icon = icon::crop_simple,
         .run = [&editor](Document* document) { crop(editor, *document, document->picked.cells.bounds(), true); },
         .enabled = [](Document* document) { return !document->picked.cells.empty(); }});
    editor.add_action(
        {.id = "map.autocrop",
         .title = "Crop to content",
         .menu = "Map",
         .order = 12,
         .run = [&editor](Document* document) { crop(editor, *document, content_bounds(document->map()), false); },
         .enabled = [](Document* document) { return !document->map().infinite; }});
    editor.add_action({.id = "map.infinite",
                       .title = "Infinite map",
                       .menu = "Map",
                       .order = 30,
                       .run = [&editor](Document* document) { toggle_infinite(editor, *document); },
                       .checked = [](Document* document) { return document->map().infinite; }});
}

} // namespace gulch::tools
