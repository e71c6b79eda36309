#include "editor/ui/shell/shell.hpp"
#include "editor/ui/widgets.hpp"

#include <algorithm>

namespace gulch::ui {
namespace {

struct Box {
    ImVec2 position;
    ImVec2 size;
};

enum class Edge { left, right, top, bottom };

Box cut(Box& whole, Edge edge, float amount) {
    const int axis = edge == Edge::left || edge == Edge::right ? 0 : 1;
    Box part = whole;
    part.size[axis] = amount;
    whole.size[axis] -= amount;
    if (edge == Edge::left || edge == Edge::top)
        whole.position[axis] += amount;
    else
        part.position[axis] += whole.size[axis];
    return part;
}

template <class Draw>
void area(const char* id, Box box, Draw&& draw) {
    ImGui::SetCursorScreenPos(box.position);
    constexpr ImGuiWindowFlags flags = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
    if (ImGui::BeginChild(id, {std::max(1.0F, box.size.x), std::max(1.0F, box.size.y)}, 0, flags)) draw();
    ImGui::EndChild();
}

// Cuts a part off the right or the bottom, behind a bar that the designer can drag. Its share is remembered.
Box split(Workbench& workbench, Box& whole, Edge edge, const char* name, double usual_share) {
    const int axis = edge == Edge::right ? 0 : 1;
    const std::string setting = formatted("layout {}", name);
    const float all = whole.size[axis], least = std::min(px(axis == 0 ? 200 : 90), all / 2);
    const auto within = [&](float length) {
        return std::round(std::clamp(length, least, std::max(least, all - least)));
    };
    const float length = within(static_cast<float>(workbench.editor.settings.number(setting, usual_share)) * all);
    const Box part = cut(whole, edge, length), bar = cut(whole, edge, px(4));

    ImGui::SetCursorScreenPos(bar.position);
    ImGui::InvisibleButton(name, {std::max(1.0F, bar.size.x), std::max(1.0F, bar.size.y)});
    mark(formatted("{} splitter", name));
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
        ImGui::SetMouseCursor(axis == 0 ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
        ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                                  packed(colour::accent, 0.6F));
    }
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1)) {
        const float end = part.position[axis] + length;
        workbench.editor.settings.set_number(setting, within(end - ImGui::GetMousePos()[axis] - px(2)) / all);
    }
    return part;
}

void draw_document(Workbench& workbench, Document& document, Box room) {
    const auto dock = [&](const char* id, Dock which, Box box) {
        area(id, box, [&] { draw_dock(workbench, document, which); });
    };
    const auto maximised = std::ranges::find(workbench.panels, workbench.maximised_panel, &Panel::name);
    if (maximised != workbench.panels.end() && (!maximised->applies || maximised->applies(document))) {
        workbench.editor.update();
        return dock("maximised", maximised->dock, room);
    }
    workbench.maximised_panel.clear();

    const double side_share = std::clamp(px(290) / std::max(1.0F, room.size.x), 0.1F, 0.21F);
    Box side_top = split(workbench, room, Edge::right, "side", side_share);
    const Box side_bottom = split(workbench, side_top, Edge::bottom, "side bottom", 0.6);
    const bool has_bottom = has_panels(workbench, document, Dock::bottom);
    const Box bottom = has_bottom ? split(workbench, room, Edge::bottom, "bottom", 0.26) : Box{};
    // Room for the samples' screens at their own size.
    const double play_share = std::clamp(px(404) / std::max(1.0F, room.size.x), 0.3F, 0.355F);
    const Box middle = document.mode() ? split(workbench, room, Edge::right, "middle", play_share)
                                       : split(workbench, room, Edge::right, "plain middle", 0.26);

    area("maps", cut(room, Edge::top, tab_height()), [&] { draw_map_tabs(workbench); });
    area("tools", cut(room, Edge::left, px(40)), [&] { draw_tool_bar(workbench); });
    area("strip", cut(room, Edge::top, ImGui::GetFrameHeight() + px(8)), [&] { draw_strip(workbench, document); });
    area("canvas", room, [&] { draw_canvas(workbench, document); });
    dock("middle dock", Dock::middle, middle);
    dock("side top dock", Dock::side_top, side_top);
    dock("side bottom dock", Dock::side_bottom, side_bottom);
    if (has_bottom) dock("bottom dock", Dock::bottom, bottom);
}

} // namespace

void draw_window(Workbench& workbench) {
    const ImGuiViewport& viewport = *ImGui::GetMainViewport();
    ImGui::SetNextWindowPos(viewport.Pos);
    ImGui::SetNextWindowSize(viewport.Size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, packed(colour::backdrop));
    ImGui::Begin("Gulch", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_MenuBar |
                     ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar(3);

    draw_menu_bar(workbench);
    Box room{ImGui::GetCursorScreenPos(), ImGui::GetContentRegionAvail()};
    const Box status = cut(room, Edge::bottom, ImGui::GetFrameHeight() + px(4));
    workbench.pointer.reset();
    workbench.hint.clear();
    workbench.canvas_finished = true;
    if (Document* current = workbench.editor.current()) {
        // Whatever a panel does, the document lasts to the end of the frame.
        const std::shared_ptr<Document> document = current->shared_from_this();
        draw_document(workbench, *document, room);
    } else {
        if (!workbench.editor.documents().empty())
            area("maps", cut(room, Edge::top, tab_height()), [&] { draw_map_tabs(workbench); });
        area("welcome", room, [&] { draw_welcome(workbench); });
    }
    area("status", status, [&] { draw_status_bar(workbench); });
    ImGui::End();
}

} // namespace gulch::ui
