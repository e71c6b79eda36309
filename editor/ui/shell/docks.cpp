#include "editor/ui/shell/shell.hpp"
#include "editor/ui/widgets.hpp"

#include <algorithm>

namespace gulch::ui {
namespace {

// The names of a dock's panels, the one last in front first.
std::string order_setting(Dock dock) {
    return formatted("layout dock {}", std::to_underlying(dock));
}

bool belongs(const Panel& panel, const Document& document, Dock dock) {
    return panel.dock == dock && (!panel.applies || panel.applies(document));
}

const Panel* front_panel(const Workbench& workbench, const Document& document, Dock dock) {
    const auto fits = [&](const Panel& panel) { return belongs(panel, document, dock); };
    for (const std::string& name : workbench.editor.settings.list(order_setting(dock)))
        if (const auto panel = std::ranges::find(workbench.panels, name, &Panel::name);
            panel != workbench.panels.end() && fits(*panel))
            return &*panel;
    const auto first = std::ranges::find_if(workbench.panels, fits);
    return first == workbench.panels.end() ? nullptr : &*first;
}

void toggle_maximised(Workbench& workbench, const Panel& panel) {
    workbench.maximised_panel = workbench.maximised_panel.empty() ? panel.name : "";
}

void draw_dock_tabs(Workbench& workbench, const Document& document, const Panel& front) {
    const float side = ImGui::GetFrameHeight();
    const ImVec2 start = ImGui::GetCursorScreenPos();
    begin_tabs(side + px(2));
    for (const Panel& panel : workbench.panels) {
        if (!belongs(panel, document, front.dock)) continue;
        const std::string badge = panel.badge ? panel.badge(document) : "";
        ImGui::PushID(&panel);
        if (tab(badge.empty() ? panel.name : formatted("{} ({})", panel.name, badge), &panel == &front))
            bring_to_front(workbench, panel);
        mark(panel.name + " tab");
        if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
            toggle_maximised(workbench, panel);
        ImGui::PopID();
    }
    end_tabs();
    ImGui::SetCursorScreenPos({start.x + ImGui::GetWindowWidth() - side - px(2), start.y + px(3)});
    const bool maximised = !workbench.maximised_panel.empty();
    if (icon_button(maximised ? icon::compress : icon::expand, maximised ? "Back to the map" : "Enlarge " + front.name,
                    maximised))
        toggle_maximised(workbench, front);
    ImGui::SetCursorScreenPos({start.x, start.y + tab_height()});
}

} // namespace

bool has_panels(const Workbench& workbench, const Document& document, Dock dock) {
    return front_panel(workbench, document, dock) != nullptr;
}

void bring_to_front(Workbench& workbench, const Panel& panel) {
    std::vector<std::string> names = workbench.editor.settings.list(order_setting(panel.dock));
    std::erase(names, panel.name);
    names.insert(names.begin(), panel.name);
    workbench.editor.settings.set_list(order_setting(panel.dock), std::move(names));
    if (!workbench.maximised_panel.empty()) workbench.maximised_panel = panel.name;
    workbench.request_frame();
}

void draw_dock(Workbench& workbench, Document& document, Dock dock) {
    const Panel* front = front_panel(workbench, document, dock);
    if (!front) return;
    draw_dock_tabs(workbench, document, *front);
    ImGui::PushStyleColor(ImGuiCol_ChildBg, packed(colour::panel));
    const bool visible = ImGui::BeginChild(front->name.c_str(), {0, 0}, ImGuiChildFlags_AlwaysUseWindowPadding);
    ImGui::PopStyleColor();
    // Text being typed must not follow the designer into another map.
    ImGui::PushID(&document);
    if (visible) front->draw(document);
    ImGui::PopID();
    ImGui::EndChild();
}

} // namespace gulch::ui
