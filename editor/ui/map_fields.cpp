#include "editor/ui/map_fields.hpp"

#include "editor/ui/widgets.hpp"

#include <array>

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
    static constexpr std::array<std::string_view, 5> names{"Orthogonal", "Isometric", "Isometric, staggered",
                                                           "Hexagonal", "Oblique"};
    field_label("Orientation");
    return enum_choice("Orientation", orientation, names);
}

} // namespace gulch::ui
