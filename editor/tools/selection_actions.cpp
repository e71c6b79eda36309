#include "core/edit/cells.hpp"
#include "core/edit/layers.hpp"
#include "core/edit/map_size.hpp"
#include "editor/tools/state.hpp"

#include <set>

namespace gulch::tools {
namespace {

// Where an infinite map's tiles lie too far apart for one rectangle, only the tiles.
CellSelection all_cells(const Map& map) {
    const Rect bounds = cell_bounds(map);
    if (!map.infinite || selectable_part(bounds, bounds.centre()) == bounds) return CellSelection(bounds);
    CellSelection cells;
    for (const PlacedLayer& placed : placed_layers(map))
        if (const TileLayer* tiles = placed.layer->tiles()) cells = cells.united(used_cells(tiles->cells));
    return cells;
}

void select_all(Document& document, bool but_the_selected) {
    app::Picked& picked = document.picked;
    if (!is_met(Needs::object_layer, &document)) {
        picked.cells = all_cells(document.map()).without(but_the_selected ? picked.cells : CellSelection());
        return;
    }
    std::set<ObjectKey> left_out;
    if (but_the_selected) left_out.insert_range(picked.objects);
    std::vector<ObjectKey> keys;
    for (const PlacedLayer& placed : layers_within(document.map(), picked.layers))
        if (placed.layer->objects() && placed.visible && !placed.locked)
            for (const Shared<Object>& object : *placed.layer->objects()->objects)
                if (!left_out.contains(object->key)) keys.push_back(object->key);
    pick_objects(document, std::move(keys));
}

void select_none(Document* document) {
    document->picked.cells = {};
    if (!document->picked.objects.empty()) pick_objects(*document, {});
}

} // namespace

void add_selection_actions(Editor& editor) {
    constexpr Needs any = Needs::document;
    const auto selector = [](bool inverts) {
        return [inverts](Document* document) { select_all(*document, inverts); };
    };
    editor.add_action({"edit.select_all", "Select all", "Edit", 200, {"Ctrl+A"}, {}, any, selector(false)});
    editor.add_action({"edit.invert", "Invert selection", "Edit", 201, {"Ctrl+I"}, {}, any, selector(true)});
    editor.add_action({"edit.select_none", "Select none", "Edit", 202, {"Ctrl+Shift+A"}, {}, any, select_none});
}

} // namespace gulch::tools
