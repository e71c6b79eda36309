#include "editor/ui/map_fields.hpp"

#include "editor/ui/widgets.hpp"

namespace gulch::ui {

bool size_fields(std::string_view label, Size& size, int most) {
    field_label(label);
    const float width = (ImGui::GetContentRegionAvail().x - text_size("×").x) / 2 - ImGui::GetStyle().ItemSpacing.x;
    ImGui::SetNextItemWidth(width);
    const bool widened = int_field(formatted("{} width", label), size.width, 1, most);
    ImGui::SameLine();
    text("×", colour::quiet);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(width);
    return int_field(formatted("{} height", label), size.height, 1, most) || widened;
}

bool orientation_field(Orientation& orientation) {

    field_label("Orientation");
    return enum_choice("Orientation", orientation, orientation_titles);
}

} // namespace gulch::ui
