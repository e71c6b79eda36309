#include "editor/ui/widgets.hpp"
#include "editor/ui/workbench.hpp"

namespace gulch::ui {
namespace {

constexpr std::string_view clock_rotate_left = "\uf1da";

void draw_history(Editor& editor, Document& document) {
    const History& history = document.history();
    const int current = static_cast<int>(history.position());
    const ImGuiID last_seen = ImGui::GetID("position");
    const bool moved = ImGui::GetStateStorage()->GetInt(last_seen) != current;
    ImGui::GetStateStorage()->SetInt(last_seen, current);

    std::optional<int> chosen;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(history.steps().size()));
    clipper.IncludeItemByIndex(current);
    while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            ImGui::PushID(index);
            ImGui::PushStyleVar(ImGuiStyleVar_Alpha, index > current ? 0.45F : 1);
            if (selectable(history.steps()[index].label, index == current)) chosen = index;
            ImGui::PopStyleVar();
            ImGui::PopID();
            if (moved && index == current && !ImGui::IsItemVisible()) ImGui::SetScrollHereY();
        }
    }
    if (!chosen) return;
    editor.end_gesture();
    document.go_to_step(*chosen);
}

} // namespace

void add_history_panel(Workbench& workbench) {
    workbench.panels.push_back({.name = "History",
                                .dock = Dock::side_top,
                                .order = 90,
                                .draw = [&workbench](Document& document) { draw_history(workbench.editor, document); },
                                .icon = clock_rotate_left});
}

} // namespace gulch::ui
