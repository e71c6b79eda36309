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
    float y = px(2);
    for (const app::ToolEntry& entry : editor.tools()) {
        if (entry.needs == hidden) continue;
        ImGui::SetCursorPos({px(2), y});
        workbench.action_button("tool." + entry.id, px(32));
        y += px(34);
    }
}

void draw_strip(Workbench& workbench, Document& document) {
    fill_background();
    ImGui::SetCursorPos(px(2, 2));
    for (const std::string_view id : {"edit.undo", "edit.redo"}) {
        workbench.action_button(id);
        ImGui::SameLine(0, px(2));
    }
    for (const auto& item : workbench.strip_items) {
        const float before = ImGui::GetItemRectMax().x;
        ImGui::SetCursorScreenPos({before + px(12), ImGui::GetWindowPos().y + px(2)});
        ImGui::BeginGroup();
        item(document);
        ImGui::EndGroup();
    }
    const float folded = folded_docks_width(workbench, document);
    if (folded == 0) return;
    // In a window of their own, so that they stay in reach where a tool's options run under them.
    ImGui::SetCursorPos({ImGui::GetWindowWidth() - folded, px(2)});
    ImGui::PushStyleColor(ImGuiCol_ChildBg, packed(colour::panel));
    const bool visible =
        ImGui::BeginChild("folded", {folded, ImGui::GetFrameHeight()}, 0, ImGuiWindowFlags_NoScrollbar);
    ImGui::PopStyleColor();
    if (visible) draw_folded_docks(workbench, document);
    ImGui::EndChild();
}

} // namespace gulch::ui
