#include "editor/ui/shell/shell.hpp"
#include "editor/ui/widgets.hpp"

namespace gulch::ui {
namespace {

void fill_background() {
    const ImVec2 min = ImGui::GetWindowPos(), size = ImGui::GetWindowSize();
    ImGui::GetWindowDrawList()->AddRectFilled(min, {min.x + size.x, min.y + size.y}, packed(colour::panel));
}

} // namespace

void draw_tool_bar(Workbench& workbench) {
    fill_background();
    const Editor& editor = workbench.editor;
    // With neither kind of layer current, the tile tools stand greyed out.
    const Needs hidden = is_met(Needs::object_layer, editor.current()) ? Needs::tile_layer : Needs::object_layer;
    float y = px(4);
    for (const app::ToolEntry& entry : editor.tools()) {
        if (entry.needs == hidden) continue;
        ImGui::SetCursorPos({px(4), y});
        workbench.action_button("tool." + entry.id, px(32));
        y += px(34);
    }
}

void draw_strip(Workbench& workbench, Document& document) {
    fill_background();
    ImGui::SetCursorPos(px(2, 4));
    for (const std::string_view id : {"edit.undo", "edit.redo"}) {
        workbench.action_button(id);
        ImGui::SameLine(0, px(2));
    }
    for (const auto& item : workbench.strip_items) {
        const float before = ImGui::GetItemRectMax().x;
        ImGui::SetCursorScreenPos({before + px(12), ImGui::GetWindowPos().y + px(4)});
        ImGui::BeginGroup();
        item(document);
        ImGui::EndGroup();
    }
}

} // namespace gulch::ui
