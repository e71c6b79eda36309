#include "core/modes/canyon/proof/stitch.hpp"
#include "editor/modes/canyon/drawing.hpp"
#include "editor/modes/canyon/playing.hpp"
#include "editor/modes/canyon/stitching.hpp"
#include "editor/ui/widgets.hpp"

#include <algorithm>
#include <cmath>

namespace gulch::ui {
namespace {

using app::Stitching;
using canyon::Pool;

// The two bands and the start row.
Rect places_of(const Pool& pool) {
    const Size band = pool.band_size();
    return {0, -2 * band.height, band.width, 2 * band.height + 1};
}

Rect lane_of(const Pool& pool, int band, int lane) {
    return Rect::at({lane * pool.region_size.width, -(band + 1) * pool.region_size.height}, pool.region_size);
}

void draw_region_choice(const Pool& pool, int& chosen) {
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(pool.regions.size()));
    while (clipper.Step())
        for (int number = clipper.DisplayStart; number < clipper.DisplayEnd; ++number)
            if (selectable(canyon::region_title(pool, number), number == chosen)) chosen = number;
}

// A button over each lane.
void draw_band_choice(const CanvasPainter& view, const Pool& pool, canyon::Band& band, std::string_view name, float y) {
    for (int lane = 0; lane < pool.lanes; ++lane) {
        const RectF box = view.placement.pixel_bounds(lane_of(pool, 0, lane));
        const float left = view.to_screen(box.origin()).x, right = view.to_screen({box.right(), 0}).x;
        const std::string id = formatted("{} band, lane {}", name, lane + 1);
        ImGui::PushID(id.c_str());
        ImGui::SetCursorScreenPos({left + 1, y});
        if (button(formatted("{}", band[lane]), {}, Emphasis::normal, {std::max(2.0F, right - left - 2), 0}))
            ImGui::OpenPopup("regions");
        mark(id);
        tooltip(formatted("{}: {}. Click to choose another.", id, canyon::region_title(pool, band[lane])));
        ImGui::SetNextWindowSizeConstraints(px(240, 0), px(240, 400));
        if (ImGui::BeginPopup("regions")) {
            draw_region_choice(pool, band[lane]);
            ImGui::EndPopup();
        }
        ImGui::PopID();
    }
}

// Fits the places between two rows of buttons, at a whole zoom where there is room for one.
CanvasPainter view_of(const Map& map, Rect places) {
    const ImVec2 start = ImGui::GetCursorScreenPos(), room = ImGui::GetContentRegionAvail();
    const float buttons = ImGui::GetFrameHeightWithSpacing();
    CanvasPainter view{.placement = Placement(map), .list = ImGui::GetWindowDrawList()};
    const RectF pixels = view.placement.pixel_bounds(places);
    const double fit = std::min(room.x / pixels.width, (room.y - 2 * buttons) / pixels.height);
    const double side = map.tile_size.height;
    view.zoom = fit >= 1 ? std::floor(fit) : std::max(1.0, std::floor(fit * side)) / side;
    const PointF corner{std::floor(start.x + std::max(0.0, room.x - pixels.width * view.zoom) / 2), start.y + buttons};
    view.origin = corner - pixels.origin() * view.zoom;
    view.min = view.to_screen(pixels.origin());
    view.max = view.to_screen({pixels.right(), pixels.bottom()});
    return view;
}

void draw_bands(Document& document, const CanvasPainter& view, const Pool& pool,
                const std::vector<canyon::Band>& bands) {
    view.fill_cells(places_of(pool), packed(document.map().background.value_or(colour::raised)));
    for (int band = 0; band < std::ssize(bands); ++band)
        for (int lane = 0; lane < pool.lanes; ++lane) {
            const Rect place = lane_of(pool, band, lane);
            if (pool.floor) draw_floor(document, view, *pool.floor, place);
            draw_cells_at(document, view, pool.regions[bands[band][lane]].cells, place.origin());
        }
}

void draw_survey(const CanvasPainter& view, const Pool& pool, const canyon::Survey& survey) {
    const CellSelection reachable(survey.reachable);
    view.fill_cells(CellSelection(places_of(pool)).without(reachable), packed(colour::backdrop, 0.35F));
    view.fill_cells(reachable, packed(colour::good, 0.12F));
    for (const int band : {0, 1})
        for (int lane = 0; lane < pool.lanes; ++lane)
            view.outline_cells(lane_of(pool, band, lane), packed(colour::backdrop, 0.45F));
    for (const canyon::WorldPocket& pocket : survey.pockets)
        draw_pocket(view, pocket.places);
    const PointF start = view.placement.cell_centre(canyon::World(pool).player);
    const auto radius = static_cast<float>(view.placement.cell_box({}).height * view.zoom * 0.3);
    view.list->AddCircleFilled(view.to_screen(start), radius, packed(colour::text));
}

void follow_pointer(Editor& editor, Document& document, const CanvasPainter& view, const Pool& pool,
                    Stitching& stitching) {
    ImGui::SetCursorScreenPos(view.min);
    ImGui::InvisibleButton("stitch", {std::max(1.0F, view.max.x - view.min.x), std::max(1.0F, view.max.y - view.min.y)},
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
    mark("Stitched bands");
    if (!ImGui::IsItemActive()) stitching.end_stroke();
    if (!ImGui::IsMousePosValid() || (!ImGui::IsItemActive() && !ImGui::IsItemHovered())) return;
    const Point place = view.placement.cell_at(view.to_map(ImGui::GetMousePos()));
    if (place.y < 0) view.outline_cells(unit_rect(place).intersected(places_of(pool)), packed(colour::backdrop), 2);
    const app::ToolEntry* tool = editor.current_tool();
    const bool erase = ImGui::IsMouseDown(ImGuiMouseButton_Right) || (tool && tool->id == "eraser");
    if (ImGui::IsItemActive()) stitching.paint_to(editor, document, pool, place, erase);
}

void draw_controls(Workbench& workbench, Document& document, const Pool& pool, Stitching& stitching,
                   std::size_t pockets) {
    if (button("Shuffle", icon::shuffle)) stitching.shuffle(pool);
    ImGui::SameLine();
    if (icon_button(icon::play, "Play these bands")) play_from_bands(workbench, document, stitching.bands);
    ImGui::SameLine();
    if (pockets == 0)
        clipped(with_icon(icon::check, "No pocket here"), colour::good);
    else
        clipped(with_icon(icon::xmark, count_of(pockets, "pocket") + " here"), colour::bad);
    tooltip("Bright cells can be reached, and hatched ones are pockets. Paint here with the left button and erase with "
            "the right: the stroke lands in the region.");
}

void draw_stitch(Workbench& workbench, Document& document) {
    const Pool* known = app::pool_of(document);
    if (!known) return empty_state("The regions cannot be stitched: see Problems.");
    const Pool& pool = *known;
    Stitching& stitching = Stitching::of(document, pool);
    const std::vector<canyon::Band> bands = stitching.bands;
    const canyon::Survey survey = canyon::survey(pool, bands);
    draw_controls(workbench, document, pool, stitching, survey.pockets.size());

    const CanvasPainter view = view_of(document.map(), places_of(pool));
    draw_band_choice(view, pool, stitching.bands[1], "Upper", view.min.y - ImGui::GetFrameHeightWithSpacing());
    draw_bands(document, view, pool, bands);
    draw_survey(view, pool, survey);
    const std::uint64_t revision = document.revision();
    follow_pointer(workbench.editor, document, view, pool, stitching);
    draw_band_choice(view, pool, stitching.bands[0], "Lower", view.max.y + ImGui::GetStyle().ItemSpacing.y);
    if (bands != stitching.bands || revision != document.revision()) workbench.request_frame();
}

} // namespace

void add_stitch_panel(Workbench& workbench) {
    workbench.panels.push_back({.name = "Stitch",
                                .dock = Dock::middle,
                                .order = 10,
                                .draw = [&workbench](Document& document) { draw_stitch(workbench, document); },
                                .applies = app::is_canyon});
}

} // namespace gulch::ui
