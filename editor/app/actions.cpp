#include "editor/app/actions.hpp"

#include "editor/app/document.hpp"

namespace gulch::app {

bool is_met(Needs needs, const Document* document) {
    const Layer* layer = document ? document->current_layer() : nullptr;
    switch (needs) {
    case Needs::nothing: return true;
    case Needs::document: return document != nullptr;
    case Needs::tile_layer: return layer && layer->tiles();
    case Needs::object_layer: return layer && layer->objects();
    }
    return false;
}

bool is_enabled(const Action& action, Document* document) {
    return is_met(action.needs, document) && (!action.enabled || action.enabled(document));
}

} // namespace gulch::app
