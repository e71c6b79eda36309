#include "editor/ui/setup/level_preview.hpp"

#include "core/render/draw_map.hpp"
#include "editor/ui/shell/shell.hpp"
#include "editor/ui/tilesets/kind_style.hpp"
#include "editor/ui/widgets.hpp"

#include <utility>

namespace gulch::ui {

LevelPreview::LevelPreview(const Map& map) : trial_(map, {}, {}) {}

std::optional<Point> LevelPreview::draw(float height, bool picks_cells) {
    const bool clicked =
        ImGui::InvisibleButton("level", {ImGui::GetContentRegionAvail().x, height}, ImGuiButtonFlags_MouseButtonMask_);
    mark("level preview");
    const bool hovered = ImGui::IsItemHovered();
    if (hovered) ImGui::SetItemKeyOwner(ImGuiKey_MouseWheelY);
    const bool panning = ImGui::IsItemActive() && !(picks_cells && ImGui::IsMouseDown(ImGuiMouseButton_Left));
    const CanvasPainter view = navigate(trial_, ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), hovered, panning);

    ImGui::PushClipRect(view.min, view.max, true);
    draw_picture(view);
    draw_kinds(trial_, view);
    const Point cell = view.placement.cell_at(view.to_map(ImGui::GetMousePos()));
    if (hovered && picks_cells) view.outline_cells(unit_rect(cell), packed(colour::accent), 2);
    ImGui::PopClipRect();
    return clicked && picks_cells && ImGui::IsMouseReleased(ImGuiMouseButton_Left) ? std::optional(cell) : std::nullopt;
}

void LevelPreview::draw_picture(const CanvasPainter& view) {
    const Map& map = trial_.committed_map();
    if (std::exchange(drawn_pixels_, view.visible_pixels()) != view.visible_pixels()) {
        Image image({static_cast<int>(view.max.x - view.min.x), static_cast<int>(view.max.y - view.min.y)});
        draw_map(image.view(), map, drawn_pixels_.origin(), view.zoom);
        texture_.upload(image.view());
    }
    view.list->AddRectFilled(view.min, view.max, packed(colour::backdrop));
    view.fill_cells(cell_bounds(map), packed(map.background.value_or(colour::raised)));
    if (texture_) view.list->AddImage(texture_.id(), view.min, view.max);
}

void LevelPreview::draw_verdict(Workbench& workbench) {
    trial_.check.follow(workbench.editor.jobs, trial_.map(), trial_.revision());
    const Result<Report>* report = trial_.report();
    if (!report) return text("Checking...", colour::quiet);
    if (!*report) return clipped(with_icon(icon::triangle_exclamation, report->error().cause), colour::caution);
    const bool safe = (*report)->verdict() == Verdict::safe;
    clipped(with_icon(safe ? icon::circle_check : icon::circle_xmark, headline(**report)),
            safe ? colour::good : colour::bad);
}

} // namespace gulch::ui
