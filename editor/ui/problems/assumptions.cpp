#include "core/level/check.hpp"
#include "editor/ui/problems/parts.hpp"
#include "editor/ui/widgets.hpp"

#include <algorithm>

namespace gulch::ui {
namespace {

constexpr std::size_t most_letters = 40;

// A sentence's first clause, or as many of its words as make a short item.
std::string short_form(std::string_view sentence) {
    if (sentence.ends_with('.')) sentence.remove_suffix(1);
    const std::string_view clause =
        sentence.substr(0, std::min({sentence.find(", "), sentence.find(": "), sentence.find(". ")}));
    const std::size_t cut = clause.size() <= most_letters ? clause.npos : clause.rfind(' ', most_letters - 2);
    return formatted("{}{}", clause.substr(0, cut), cut != clause.npos || clause != sentence ? "…" : "");
}

void draw_item(const std::string& label, const std::string& sentence) {
    same_line_if_fits(button_width(label));
    ImGui::PushID(sentence.c_str());
    if (button(label, {}, ImGui::IsPopupOpen("whole") ? Emphasis::lit : Emphasis::normal)) ImGui::OpenPopup("whole");
    ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMin().y - px(4)}, ImGuiCond_Always, {0, 1});
    if (ImGui::BeginPopup("whole")) {
        const float room = ImGui::GetMainViewport()->Size.x - ImGui::GetWindowPos().x - px(16);
        ImGui::PushTextWrapPos(std::min(px(420), room));
        text(sentence);
        ImGui::PopTextWrapPos();
        ImGui::EndPopup();
    }
    ImGui::PopID();
}

} // namespace

void draw_assumptions(const Report& report) {
    ImGui::AlignTextToFramePadding();
    text("Rests on", colour::quiet);
    for (const std::string& sentence : report.assumptions.sentences)
        draw_item(short_form(sentence), sentence);
    draw_item("Cells…", counts_line(report.assumptions));
}

} // namespace gulch::ui
