#include "core/modes/canyon/proof/check.hpp"
#include "core/modes/canyon/rules/world.hpp"
#include "editor/app/problems/problems.hpp"
#include "editor/modes/canyon/drawing.hpp"
#include "editor/ui/minimap/underlays.hpp"
#include "editor/ui/widgets.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <initializer_list>
#include <ranges>
#include <set>

namespace gulch::ui {
namespace {

using canyon::Pool;
using canyon::Region;

// With more findings, only the selected one has its way in drawn.
constexpr std::size_t most_ways_drawn = 4;

void draw_floors(Document& document, const CanvasPainter& view) {
    const Pool* pool = app::is_canyon(document) ? app::pool_of(document) : nullptr;
    if (!pool || !pool->floor) return;
    for (const Region& region : pool->regions)
        if (region.cells.overlaps(view.visible_cells())) draw_floor(document, view, *pool->floor, region.cells);
}

void draw_icon(const CanvasPainter& view, ImVec2 centre, float size, std::string_view glyph, ImU32 ink) {
    ImGui::PushFont(nullptr, std::round(size / ImGui::GetStyle().FontScaleDpi));
    const ImVec2 extent = text_size(glyph);
    view.list->AddText({std::round(centre.x - extent.x / 2), std::round(centre.y - extent.y / 2)}, ink, glyph.data(),
                       glyph.data() + glyph.size());
    ImGui::PopFont();
}

// For a region that is too small on screen to have a title.
void draw_badge(const CanvasPainter& view, Rect cells, const VerdictStyle& style) {
    const RectF box = view.placement.pixel_bounds(cells).intersected(view.visible_pixels());
    if (box.empty()) return;
    const float size = std::clamp(static_cast<float>(std::min(box.width, box.height) * view.zoom), px(9), px(16));
    const ImVec2 centre = view.to_screen(box.centre());
    view.list->AddCircleFilled(centre, size / 2, packed(colour::backdrop));
    draw_icon(view, centre, size, style.glyph, packed(style.tint));
    mark(style.glyph, {centre.x - size / 2, centre.y - size / 2}, {centre.x + size / 2, centre.y + size / 2});
}

// The first of the titles that fits above a rectangle, if any. It stays in view while the rectangle does.
bool draw_title(const CanvasPainter& view, Rect cells, std::initializer_list<std::string> titles, Colour tint) {
    const RectF box = view.placement.pixel_bounds(cells);
    const auto fits = [&](const std::string& title) { return text_size(title).x + px(9) <= box.width * view.zoom; };
    const double highest = view.visible_pixels().y + ImGui::GetFrameHeight() / view.zoom;
    const double top = std::clamp(highest, box.y, box.bottom());
    const auto* title = std::ranges::find_if(titles, fits);
    if (title == titles.end() || box.height * view.zoom < 2 * ImGui::GetFrameHeight()) return false;
    view.label({box.x, top - px(2) / view.zoom}, *title, tint);
    return true;
}

void draw_regions(const CanvasPainter& view, const std::vector<Region>& regions, const Report* report) {
    const Rect visible = view.visible_cells().grown(1);
    std::vector<std::pair<Rect, app::RegionVerdict>> badges;
    for (int number = 0; number < std::ssize(regions); ++number) {
        const Region& region = regions[number];
        if (!region.cells.overlaps(visible)) continue;
        const app::RegionVerdict verdict = app::verdict_of(report, regions, number);
        const VerdictStyle style = style_of(verdict);
        const bool unsafe = verdict == app::RegionVerdict::unsafe;
        if (verdict == app::RegionVerdict::off) view.fill_cells(region.cells, packed(colour::backdrop, 0.6F));
        view.outline_cells(region.cells, unsafe ? packed(style.tint) : packed(style.tint, 0.7F), unsafe ? 2 : 1);
        const std::string head = formatted("{} {}", style.glyph, number);
        const bool has_name = canyon::is_named(region, number);
        if (!draw_title(view, region.cells, {has_name ? head + "  " + region.name : head, head}, style.tint))
            badges.emplace_back(region.cells, verdict);
    }
    // Where they crowd, the bad news lies on top.
    std::ranges::stable_partition(badges, [](const auto& it) { return it.second != app::RegionVerdict::unsafe; });
    for (const auto& [cells, verdict] : badges)
        draw_badge(view, cells, style_of(verdict));
}

// The last stretch of a replay, as far back as it stays in the pocket's own region, in map pixels.
std::vector<PointF> way_in(const Placement& placement, const Pool& pool, const canyon::Replay& replay) {
    canyon::World world(pool, replay.bands);
    std::vector<Point> places{world.player};
    for (const char move : replay.moves)
        if (canyon::step(world, static_cast<canyon::Move>(move)).moved) places.push_back(world.player);
    const std::optional<Point> last = world.map_cell(pool, world.player);
    if (!last) return {};
    const int lane = world.player.x / pool.region_size.width;
    std::vector<PointF> way;
    for (const Point place : std::views::reverse(places)) {
        const PointF centre = placement.cell_centre(place - world.player + *last);
        if (place.y < 0 && place.x / pool.region_size.width == lane) {
            way.push_back(centre);
            continue;
        }
        way.push_back(way.back() + (centre - way.back()) * 0.75);
        break;
    }
    // It ends at the pocket's edge, and leaves the pocket in sight.
    way.front() += (way[1] - way.front()) * 0.4;
    std::ranges::reverse(way);
    return way;
}

void draw_arrow(const CanvasPainter& view, std::vector<PointF> way) {
    if (way.size() < 2) return;
    const PointF tip = way.back(), step = tip - way[way.size() - 2];
    const double length = std::hypot(step.x, step.y);
    const PointF along = step * (std::min(px(9) / view.zoom, length * 0.6) / length),
                 across{-along.y * 0.7, along.x * 0.7};
    const std::array head{tip - along + across, tip, tip - along - across};
    for (const auto& [tint, thickness] : {std::pair(colour::backdrop, 4.5F), std::pair(rgb(0xFFFFFF), 2.0F)}) {
        view.line(way, packed(tint), thickness);
        view.line(head, packed(tint), thickness);
    }
}

// Below the pocket, so that it hides none of the cells that close it.
void draw_name(const CanvasPainter& view, const Finding& finding) {
    const std::string words =
        formatted("{}{}", finding.kind == FindingKind::trap ? "Trap" : "Ammo trap", finding.seam ? " at a seam" : "");
    view.outline_cells(unit_rect(finding.cells.front()), packed(colour::text), 2);
    view.label(view.placement.cell_centre(finding.cells.front() + Point{0, 2}), words, colour::text, {0.5F, 0.5F});
}

void draw_findings(const CanvasPainter& view, const Report& report, std::optional<int> selected) {
    const Pool& pool = std::any_cast<const canyon::Facts&>(report.facts).pool;
    std::set<Point> cells;
    for (int index = 0; index < std::ssize(report.findings); ++index) {
        const std::vector<Point>& own = report.findings[index].cells;
        cells.insert(own.begin(), own.end());
        if (view.pointer && std::ranges::contains(own, view.placement.cell_at(*view.pointer))) selected = index;
    }
    for (const Point cell : cells)
        draw_pocket(view, unit_rect(cell));
    for (int index = 0; index < std::ssize(report.findings); ++index)
        if (selected == index || report.findings.size() <= most_ways_drawn)
            draw_arrow(view, way_in(view.placement, pool,
                                    std::any_cast<const canyon::Replay&>(report.findings[index].replay)));
    if (selected) draw_name(view, report.findings[*selected]);
}

void draw_dangers(const CanvasPainter& view, const app::DangerCells& danger) {
    if (!danger.latest()) return;
    if (!*danger.latest())
        return view.label(view.to_map({view.min.x + px(8), view.max.y - px(8)}),
                          "Too many pockets to show danger cells: fix some first.", colour::caution);
    const Rect visible = view.visible_cells();
    const float opacity = danger.job().running() ? 0.6F : 1;
    for (const Point cell : **danger.latest()) {
        if (!visible.contains(cell)) continue;
        const RectF box = view.placement.cell_box(cell);
        const ImVec2 centre = view.to_screen(box.centre());
        const auto radius = static_cast<float>(std::min(box.width, box.height) * view.zoom * 0.3);
        // A flat violet sign, which no desert's art resembles.
        view.fill_cells(unit_rect(cell), packed(rgb(0x6A3DE8), 0.75F * opacity));
        if (radius >= px(3))
            draw_icon(view, centre, std::min(radius * 2.8F, px(32)), icon::triangle_exclamation,
                      packed(rgb(0xFFFFFF), opacity));
        mark("Danger cell", {centre.x - radius, centre.y - radius}, {centre.x + radius, centre.y + radius});
    }
}

void draw_canyon(Editor& editor, Document& document, const CanvasPainter& view) {
    if (!app::is_canyon(document) || view.placement.orientation() != Orientation::orthogonal) return;
    const app::Problems& problems = app::Problems::of(document);
    const app::Proposal* fix = problems.previewed(ImGui::GetFrameCount());
    const Report* report = fix ? &fix->report : app::current_report(document);
    if (editor.settings.flag(danger_action)) draw_dangers(view, app::danger_cells_of(editor, document));
    if (const Pool* pool = app::pool_of(document); pool && pool->floor) {
        view.outline_cells(*pool->floor, packed(colour::info, 0.7F));
        draw_title(view, *pool->floor, {"Floor"}, colour::info);
    }
    if (report) draw_findings(view, *report, fix ? std::nullopt : problems.selected);
    draw_regions(view, app::regions_of(document), report);
}

} // namespace

void add_canyon_overlay(Workbench& workbench) {
    workbench.overlays.push_back({-500, draw_floors});
    workbench.editor.attachments.get<MinimapUnderlays>().all.emplace_back(draw_floors);
    workbench.overlays.push_back({400, [&editor = workbench.editor](Document& document, const CanvasPainter& view) {
                                      draw_canyon(editor, document, view);
                                  }});
    workbench.add_toggle({.id = danger_action,
                          .title = "Danger cells",
                          .menu = "View",
                          .order = 140,
                          .shortcuts = {"Shift+D"},
                          .icon = icon::triangle_exclamation,
                          .enabled = [](Document* document) { return app::is_canyon(*document); }});
}

} // namespace gulch::ui
