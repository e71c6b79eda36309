#include "editor/app/actions.hpp"

#include "editor/app/document.hpp"

#include <algorithm>
#include <array>

namespace gulch::app {
namespace {

bool suits_tileset(const Action& action) {
    constexpr auto others = std::to_array<std::string_view>(
        {"file.save_as", "file.reload", "file.close", "edit.undo", "edit.redo", "help.welcome"});
    return action.needs == Needs::nothing || action.menu == "Tileset" || action.id.starts_with("view.") ||
           std::ranges::contains(others, action.id);
}

} // namespace

bool is_met(Needs needs, const Document* document) {
    const Layer* layer = document && !document->is_tileset() ? document->current_layer() : nullptr;
    switch (needs) {
    case Needs::nothing: return true;
    case Needs::document: return document != nullptr;
    case Needs::tile_layer: return layer && layer->tiles();
    case Needs::object_layer: return layer && layer->objects();
    }
    return false;
}

bool is_enabled(const Action& action, Document* document) {
    if (document && document->is_tileset() && !suits_tileset(action)) return false;
    return is_met(action.needs, document) && (!action.enabled || action.enabled(document));
}

} // namespace gulch::app
