#include "core/modes/platformer/rules/designer_units.hpp"
#include "editor/modes/platformer/drawing.hpp"
#include "editor/modes/platformer/physics_fields.hpp"
#include "editor/ui/widgets.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <vector>

namespace gulch::ui {
namespace {

using namespace platformer;

constexpr const char* panel_name = "Physics";

// The jump that is drawn on the canvas while the panel is in front.
struct Arc {
    int panel_frame = -2; // When the panel was last drawn.
    std::optional<Point> from;
};

Size tile_of(const Map& map) {
    return {map.tile_size.width * units_per_pixel, map.tile_size.height * units_per_pixel};
}

void draw_defaults(Editor& editor, Document& document) {
    if (!sets_physics(document.map())) {
        ImGui::AlignTextToFramePadding();
        clipped("Default physics: enter your game's own.", colour::quiet);
    } else if (button("Use default physics", icon::rotate_left)) {
        editor.edit(document, "Use default physics", [](Map& map) {
            for (const PhysicsProperty& figure : physics_properties)
                remove_property(map.properties, figure.name);
        });
    }
}

void draw_panel(Editor& editor, Document& document) {
    document.attachments.get<Arc>().panel_frame = ImGui::GetFrameCount();
    const auto defaults = [&] { draw_defaults(editor, document); };
    if (Result<Physics> physics = read_physics(document.map()); !physics) {
        wrapped(with_icon(icon::circle_xmark, physics.error().cause), colour::bad);
        defaults();
    } else if (platformer_physics_fields(*physics, tile_of(document.map()), defaults)) {
        editor.stage(document, "Change physics", [&](Map& map) { write_physics(map, *physics); });
    }
}

// Ground in the lower left of the view, which leaves room for the arc. It stays put while it is in view.
Point take_off_cell(Arc& arc, const Document& document, const CanvasPainter& view) {
    const RectF seen = view.visible_pixels();
    if (arc.from && seen.contains(feet_in(view, *arc.from))) return *arc.from;
    const Point wanted = view.placement.cell_at({seen.x + seen.width * 0.3, seen.y + seen.height * 0.7});
    const Facts* facts = platformer_facts(document);
    if (!facts || facts->footholds.empty()) return wanted;
    const Point ground = std::ranges::min(facts->footholds, {},
                                          [&](Point cell) { return std::hypot(cell.x - wanted.x, cell.y - wanted.y); });
    arc.from = ground - Point{0, 1};
    return seen.contains(feet_in(view, *arc.from)) ? *arc.from : wanted;
}

void draw_arc(Document& document, const CanvasPainter& view) {
    Arc& arc = document.attachments.get<Arc>();
    if (arc.panel_frame < ImGui::GetFrameCount() - 1 || view.map->orientation != Orientation::orthogonal) return;
    const Result<Physics> physics = read_physics(*view.map);
    if (!physics) return;

    const Size tile = tile_of(*view.map);
    const PointF from = feet_in(view, take_off_cell(arc, document, view));
    std::vector<PointF> path;
    for (const UnitPoint offset : jump_arc(*physics, Units{2} * tile.height))
        path.push_back(from + pixel_of(offset));
    const Jump jump = jump_of(*physics, tile);
    const PointF top = std::ranges::min(path, {}, &PointF::y);
    const PointF landing{from.x + jump.length * view.map->tile_size.width, from.y};

    view.line(std::array{top, PointF{top.x, from.y}}, packed(colour::text, 0.5F));
    view.line(std::array{from, landing}, packed(colour::text, 0.5F));
    draw_path(view, path, colour::text);
    for (const PointF feet : {from, top, landing})
        draw_body(view, *physics, feet, colour::text);
    const std::string words = "Jump: " + describe(jump);
    view.label(top - pixel_of({0, physics->body_height}) - PointF{0, px(4) / view.zoom}, words, colour::text,
               {0.5F, 1});
}

} // namespace

void add_physics_panel(Workbench& workbench) {
    workbench.panels.push_back({.name = panel_name,
                                .order = 20,
                                .draw = [&workbench](Document& document) { draw_panel(workbench.editor, document); },
                                .applies = is_platformer});
    workbench.overlays.push_back({490, draw_arc});
    workbench.editor.add_action({.id = "map.physics",
                                 .title = "Physics",
                                 .menu = "Map",
                                 .order = 300,
                                 .icon = icon::sliders,
                                 .run = [&workbench](Document*) { workbench.show_panel(panel_name); },
                                 .enabled = [](Document* document) { return is_platformer(*document); }});
}

} // namespace gulch::ui
