#include "editor/app/saving.hpp"
#include "editor/ui/shell/shell.hpp"
#include "editor/ui/widgets.hpp"

namespace gulch::ui {

float tab_height() {
    return ImGui::GetFrameHeight() + px(6);
}

void begin_tabs(float spare) {
    ImGui::BeginChild("tabs", {-spare, tab_height()}, 0,
                      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    if (ImGui::IsWindowHovered()) ImGui::SetScrollX(ImGui::GetScrollX() - ImGui::GetIO().MouseWheel * px(60));
}

void end_tabs() {
    ImGui::EndChild();
}

bool tab(std::string_view label, bool selected, float extra) {
    const ImVec2 extent = text_size(label);
    ImGui::SetNextItemAllowOverlap();
    const bool pressed = ImGui::InvisibleButton("tab", {extent.x + px(18) + extra, tab_height()});
    const ImVec2 min = ImGui::GetItemRectMin(), max = ImGui::GetItemRectMax();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (selected) {
        list.AddRectFilled(min, max, packed(colour::panel), px(5), ImDrawFlags_RoundCornersTop);
        list.AddRectFilled({min.x + px(4), min.y}, {max.x - px(4), min.y + px(2)}, packed(colour::accent));
    }
    const bool lit = selected || ImGui::IsItemHovered();
    draw_text({min.x + px(9), min.y + (tab_height() - extent.y) / 2 + px(1)}, label,
              lit ? colour::text : colour::quiet);

    // A tab that has just come to the front scrolls into sight.
    const ImGuiID key = ImGui::GetID("was selected");
    if (selected && !ImGui::GetStateStorage()->GetBool(key)) ImGui::SetScrollHereX(1);
    ImGui::GetStateStorage()->SetBool(key, selected && ImGui::GetItemRectMax().x <=
                                                           ImGui::GetWindowPos().x + ImGui::GetWindowWidth() + 1);
    ImGui::SameLine(0, 0);
    return pressed;
}

void draw_map_tabs(Workbench& workbench) {
    Editor& editor = workbench.editor;
    std::shared_ptr<Document> chosen, closed;
    const float side = px(20);
    begin_tabs();
    for (const auto& document : editor.documents()) {
        ImGui::PushID(document.get());
        const std::string title = document->title() + (document->dirty() ? " •" : "");
        if (tab(title, document.get() == editor.current(), side)) chosen = document;
        mark(document->title());
        tooltip(document->file().empty() ? "Not saved yet" : to_utf8(document->file()));
        if (ImGui::IsItemClicked(ImGuiMouseButton_Middle)) closed = document;

        const ImVec2 next = ImGui::GetCursorScreenPos();
        ImGui::SetCursorScreenPos({next.x - side - px(4), next.y + (tab_height() - side) / 2 + px(1)});
        if (icon_button(icon::xmark, "Close " + document->title(), false, {}, side)) closed = document;
        ImGui::SetCursorScreenPos(next);
        ImGui::Dummy({0, 0});
        ImGui::SameLine(0, 0);
        ImGui::PopID();
    }
    end_tabs();
    if (chosen) editor.make_current(*chosen);
    if (closed) close_document(editor, *closed);
    if (chosen || closed) workbench.request_frame();
}

} // namespace gulch::ui
