#include "editor/ui/labels.hpp"

#include "editor/ui/widgets.hpp"

#include <imgui_internal.h>

#include <algorithm>

namespace gulch::ui {
namespace {

std::optional<ImRect> free_place(const Label& label, const std::vector<ImRect>& taken, ImRect view) {
    const float pitch = label.max.y - label.min.y + px(1);
    for (const float rows : {0.0F, -1.0F, 1.0F, -2.0F, 2.0F, -3.0F, 3.0F}) {
        ImRect place(label.min, label.max);
        place.TranslateY(rows * pitch);
        if (rows != 0 && (label.is_minor || place.Min.y < view.Min.y || place.Max.y > view.Max.y)) continue;
        ImRect needed = place;
        if (label.is_minor) needed.Expand(px(3));
        if (std::ranges::none_of(taken, [&](const ImRect& other) { return other.Overlaps(needed); })) return place;
    }
    return std::nullopt;
}

} // namespace

void draw_labels(std::vector<Label> labels, ImVec2 min, ImVec2 max) {
    std::ranges::reverse(labels);
    std::ranges::stable_sort(labels, {}, &Label::is_minor);
    std::vector<ImRect> taken;
    for (const Label& label : labels) {
        const std::optional<ImRect> place = free_place(label, taken, {min, max});
        if (!place) continue;
        taken.push_back(*place);
        ImGui::GetWindowDrawList()->AddRectFilled(place->Min, place->Max, packed(colour::backdrop, 0.85F), px(3));
        const ImVec2 extent = text_size(label.words), centre = place->GetCenter();
        draw_text({centre.x - extent.x / 2, centre.y - extent.y / 2}, label.words, label.tint);
        mark(label.words, place->Min, place->Max);
    }
}

} // namespace gulch::ui
