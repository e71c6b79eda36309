#include "core/edit/layers.hpp"
#include "core/edit/objects.hpp"
#include "editor/tools/state.hpp"
#include "editor/ui/widgets.hpp"
#include "editor/ui/workbench.hpp"

#include <utility>

namespace gulch::ui {
namespace {

void draw_layer_choice(Editor& editor, Document& document) {
    const Map map = document.map();
    for (const LayerKey key : listed_layers(map)) {
        if (key == document.picked.layer || !require_editable(map, key, LayerType::objects)) continue;
        ImGui::PushID(static_cast<int>(key.value));
        const auto move = [&](Map& next) { return move_objects_to_layer(next, document.picked.objects, key); };
        if (menu_item(formatted("Move to {}", find_layer(map, key)->name), icon::layer_group) &&
            editor.edit(document, "Move objects to layer", move))
            tools::pick_objects(document, document.picked.objects);
        ImGui::PopID();
    }
}

void draw_menu(Workbench& workbench, Document& document) {
    if (std::exchange(tools::state_of(workbench.editor).object_menu_wanted, false)) ImGui::OpenPopup("objects");
    if (!ImGui::BeginPopup("objects")) return;
    for (const char* id : {"edit.cut", "edit.copy", "objects.duplicate", "edit.delete"})
        workbench.action_item(id);
    ImGui::Separator();
    for (const char* id : {"edit.flip_horizontal", "edit.flip_vertical", "edit.rotate_right", "edit.rotate_left"})
        workbench.action_item(id);
    ImGui::Separator();
    for (const char* id : {"objects.raise", "objects.lower", "objects.to_top", "objects.to_bottom"})
        workbench.action_item(id);
    draw_layer_choice(workbench.editor, document);
    ImGui::Separator();
    workbench.action_item("template.make");
    for (const char* id : {"template.edit", "template.apply", "template.reset", "template.detach", "objects.draw_path"})
        if (is_enabled(workbench.editor.action(id), &document)) workbench.action_item(id);
    ImGui::EndPopup();
}

} // namespace

void add_object_menu(Workbench& workbench) {
    workbench.overlays.push_back(
        {999, [&workbench](Document& document, const CanvasPainter&) { draw_menu(workbench, document); }});
}

} // namespace gulch::ui
