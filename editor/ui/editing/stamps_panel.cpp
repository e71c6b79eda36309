#include "editor/tools/state.hpp"
#include "editor/ui/editing/stamp_picture.hpp"
#include "editor/ui/widgets.hpp"
#include "editor/ui/workbench.hpp"

#include <array>
#include <memory>

namespace gulch::ui {
namespace {

constexpr int columns = 3;
using Pictures = std::array<StampPicture, columns * columns>;

void draw_slot(Workbench& workbench, const Document& document, int number, StampPicture& picture, float side) {
    Stamp& stamp = tools::state_of(workbench.editor).stamps[number - 1];
    const bool in_use = !stamp.empty() && stamp == document.picked.stamp;
    ImGui::PushID(number);
    if (button("", {}, in_use ? Emphasis::lit : Emphasis::normal, {side, side}))
        workbench.run_later(formatted("stamp.{}_{}", stamp.empty() ? "store" : "recall", number));
    ImGui::PopID();
    mark(formatted("Stamp {}", number));
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) stamp = {};
    if (stamp.empty())
        tooltip("Store the current stamp here", formatted("Ctrl+{}", number));
    else
        tooltip("Paint with this stamp. A right click forgets it.", std::to_string(number));
    const ImVec2 min = ImGui::GetItemRectMin(), max = ImGui::GetItemRectMax();
    picture.draw(document.map(), stamp, {min.x + px(8), min.y + px(14)}, {max.x - px(8), max.y - px(4)});
    draw_text({min.x + px(4), min.y + px(1)}, std::to_string(number), in_use ? colour::accent : colour::quiet);
}

void draw_stamps(Workbench& workbench, const Document& document, Pictures& pictures) {
    const float gaps = ImGui::GetStyle().ItemSpacing.x * (columns - 1);
    const float side = std::clamp((ImGui::GetContentRegionAvail().x - gaps) / columns, px(32), px(96));
    for (int slot = 0; slot < std::ssize(pictures); ++slot) {
        if (slot % columns != 0) ImGui::SameLine();
        draw_slot(workbench, document, slot + 1, pictures[slot], side);
    }
    wrapped("Right-drag on the map to capture a stamp. Ctrl+1 to 9 stores it, and 1 to 9 brings it back.",
            colour::quiet);
}

} // namespace

void add_stamps_panel(Workbench& workbench) {
    workbench.panels.push_back({.name = "Stamps",
                                .dock = Dock::side_bottom,
                                .order = 20,
                                .draw = [&workbench, pictures = std::make_shared<Pictures>()](Document& document) {
                                    draw_stamps(workbench, document, *pictures);
                                }});
}

} // namespace gulch::ui
