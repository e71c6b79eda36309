#include "editor/ui/shell/layout.hpp"
#include "editor/ui/shell/shell.hpp"
#include "editor/ui/widgets.hpp"

#include <algorithm>
#include <ranges>

namespace gulch::ui {
namespace {

constexpr float button_side = 20;
constexpr float least_header_width = 320;

struct DraggedTab {
    std::string name;
};

std::string label_of(const Panel& panel, const Document& document) {
    const std::string badge = panel.badge ? panel.badge(document) : "";
    return badge.empty() ? panel.name : formatted("{} ({})", panel.name, badge);
}

void toggle_maximised(Workbench& workbench, const Panel& panel) {
    workbench.maximised_panel = workbench.maximised_panel.empty() ? panel.name : "";
}

void draw_dock_buttons(Workbench& workbench, Document& document, Dock dock, const Panel& front) {
    const bool maximised = !workbench.maximised_panel.empty();
    const float side = px(button_side);
    ImGui::SetCursorPos({ImGui::GetWindowWidth() - (maximised ? 1.0F : 2.0F) * side - px(2), px(6)});
    if (icon_button(maximised ? icon::compress : icon::expand, maximised ? "Back to the map" : "Enlarge " + front.name,
                    maximised, maximised ? "Escape" : "", side))
        toggle_maximised(workbench, front);
    if (maximised) return;
    ImGui::SameLine(0, 0);
    if (icon_button(dock == Dock::bottom ? icon::chevron_down : icon::chevron_right,
                    formatted("Fold {} away", front.name), false, {}, side))
        fold(workbench, document, dock);
}

struct TabLabel {
    std::string text;
    bool is_icon = false;

    float squeeze() const { return px(is_icon ? 9 : 3); }
    float width() const { return text_size(text).x + px(18) - squeeze(); }
};

// Where the names do not fit in `room`, icons stand for them, from the last tab back.
std::vector<TabLabel> tab_labels(std::span<const Panel* const> panels, const Document& document, float room) {
    std::vector<TabLabel> labels;
    for (const Panel* panel : panels) {
        labels.push_back({label_of(*panel, document)});
        room -= labels.back().width();
    }
    for (std::size_t index = panels.size(); room < 0 && index-- > 0;) {
        const Panel& panel = *panels[index];
        if (panel.icon.empty()) continue;
        const std::string badge = panel.badge ? panel.badge(document) : "";
        room += labels[index].width();
        labels[index] = {formatted("{}{}{}", panel.icon, badge.empty() ? "" : " ", badge), true};
        room -= labels[index].width();
    }
    return labels;
}

// In as many rows as they need, so that each is one click away. Returns where the last one ends, at its top.
ImVec2 draw_dock_tabs(Workbench& workbench, const Document& document, Dock dock, const Panel& front) {
    ImVec2 at;
    const float first_room = ImGui::GetWindowWidth() - 2 * px(button_side) - px(2);
    const std::vector<const Panel*> panels = panels_in(workbench, document, dock);
    for (const auto& [panel, label] : std::views::zip(panels, tab_labels(panels, document, first_room))) {
        const float width = label.width(), room = at.y == 0 ? first_room : ImGui::GetWindowWidth();
        if (at.x > 0 && at.x + width > room) at = {0, at.y + tab_height()};
        ImGui::SetCursorPos(at);
        at.x += width;
        ImGui::PushID(panel);
        if (tab(label.text, panel == &front, -label.squeeze())) bring_to_front(workbench, *panel);
        mark(panel->name + " tab");
        if (label.is_icon) tooltip(label_of(*panel, document));
        if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
            toggle_maximised(workbench, *panel);
        if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, px(8)) &&
            workbench.maximised_panel.empty())
            workbench.editor.attachments.get<DraggedTab>().name = panel->name;
        ImGui::PopID();
        ImGui::NewLine();
    }
    return at;
}

// A row of its own, to the right of the tabs.
void draw_header(Document& document, const Panel& front, ImVec2 at, float width) {
    ImGui::SetCursorPos({at.x, at.y + px(3)});
    if (ImGui::BeginChild("header", {width, ImGui::GetFrameHeight()}, 0,
                          ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse))
        front.header(document);
    ImGui::EndChild();
}

std::vector<const Panel*> folded_fronts(const Workbench& workbench, Document& document) {
    std::vector<const Panel*> fronts;
    for (const Dock dock : all_docks)
        if (const Panel* front = front_panel(workbench, document, dock); front && is_folded(workbench, document, dock))
            fronts.push_back(front);
    return fronts;
}

} // namespace

void draw_dock(Workbench& workbench, Document& document, Dock dock) {
    const Panel* front = front_panel(workbench, document, dock);
    if (!front) return;
    const ImVec2 end = draw_dock_tabs(workbench, document, dock, *front);
    draw_dock_buttons(workbench, document, dock, *front);
    const float spare = ImGui::GetWindowWidth() - end.x - 2 * px(button_side) - px(24);
    const bool header_fits = spare >= px(least_header_width);
    if (front->header && header_fits) draw_header(document, *front, {end.x + px(14), end.y}, spare);

    ImGui::SetCursorPos({0, end.y + tab_height()});
    ImGui::PushStyleColor(ImGuiCol_ChildBg, packed(colour::panel));
    ImGui::PushStyleVarY(ImGuiStyleVar_WindowPadding, front->is_slim ? px(3) : ImGui::GetStyle().WindowPadding.y);
    const bool visible = ImGui::BeginChild(front->name.c_str(), {0, 0}, ImGuiChildFlags_AlwaysUseWindowPadding);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    // Text being typed must not follow the designer into another map.
    ImGui::PushID(&document);
    if (visible && front->header && !header_fits) front->header(document);
    if (visible) front->draw(document);
    ImGui::PopID();
    ImGui::EndChild();
}

float folded_docks_width(const Workbench& workbench, Document& document) {
    float width = 0;
    for (const Panel* front : folded_fronts(workbench, document))
        width += button_width(label_of(*front, document), front->icon) + px(4);
    return width;
}

void draw_folded_docks(Workbench& workbench, Document& document) {
    for (const Panel* front : folded_fronts(workbench, document)) {
        if (button(label_of(*front, document), front->icon)) bring_to_front(workbench, *front);
        mark(front->name + " tab");
        tooltip("Unfold " + front->name);
        ImGui::SameLine(0, px(4));
    }
}

void follow_dragged_tab(Workbench& workbench, std::span<const DropZone> zones) {
    std::string& name = workbench.editor.attachments.get<DraggedTab>().name;
    const auto panel = std::ranges::find(workbench.panels, name, &Panel::name);
    if (panel == workbench.panels.end()) return;
    const ImVec2 mouse = ImGui::GetMousePos();
    const auto target = std::ranges::find_if(
        zones, [](const DropZone& zone) { return ImGui::IsMouseHoveringRect(zone.min, zone.max, false); });
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        if (target != zones.end()) move_panel(workbench, *panel, target->dock);
        return name.clear();
    }
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    for (auto zone = zones.begin(); zone != zones.end(); ++zone) {
        list.AddRectFilled(zone->min, zone->max, packed(colour::accent, zone == target ? 0.3F : 0.07F), px(4));
        list.AddRect(zone->min, zone->max, packed(colour::accent), px(4), 0, px(zone == target ? 3 : 1));
    }
    const ImVec2 corner{mouse.x + px(12), mouse.y + px(8)}, extent = text_size(name);
    list.AddRectFilled(corner, {corner.x + extent.x + px(16), corner.y + extent.y + px(8)}, packed(colour::hovered),
                       px(4));
    list.AddText({corner.x + px(8), corner.y + px(4)}, packed(colour::text), name.c_str());
}

} // namespace gulch::ui
