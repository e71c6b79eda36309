#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace gulch::app {

class Document;

// When an action applies. As in Tiled, tile tools and object tools share keys, and the current layer decides.
enum class Needs { nothing, document, tile_layer, object_layer };

// A row of the table from which menus, shortcuts, the command palette and the shortcut page are made.
struct Action {
    std::string id;    // "edit.undo"
    std::string title; // "Undo". It ends in "..." if it asks something first.
    std::string menu;  // "Edit" or "File/New". Empty for an action that only the palette and its keys reach.
    int order = 0;     // Its place in the menu. A line parts each hundred from the next.
    std::vector<std::string> shortcuts; // "Ctrl+Shift+Z", "Delete", "F5"
    std::string_view icon;
    Needs needs = Needs::document;
    // The document is null only with Needs::nothing.
    std::function<void(Document*)> run;
    std::function<bool(Document*)> enabled; // Optional.
    std::function<bool(Document*)> checked; // Optional.
    bool repeats = false;                   // While its key is held.
};

bool is_met(Needs needs, const Document* document);
bool is_enabled(const Action& action, Document* document);

} // namespace gulch::app
