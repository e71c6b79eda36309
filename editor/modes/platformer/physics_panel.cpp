#include "core/level/classes.hpp"
#include "core/modes/platformer/rules/designer_units.hpp"
#include "editor/modes/platformer/drawing.hpp"
#include "editor/modes/platformer/physics_fields.hpp"
#include "editor/ui/project/project.hpp"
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

// For each document: the designer chose to give it figures of its own.
struct OwnPhysics {
    bool wanted = false;
};

void remove_figures(Properties& properties) {
    for (const PhysicsProperty& figure : physics_properties)
        remove_property(properties, figure.name);
}

// Stores the figures that differ from those in effect in `level`.
void write_figures(Properties& properties, const Map& level, const Physics& physics) {
    Map changed = level;
    write_physics(changed, physics);
    for (const Property& figure : changed.properties)
        if (!std::ranges::contains(level.properties, figure))
            set_property(properties, figure.name, figure.value, figure.type);
    for (const PhysicsProperty& figure : physics_properties)
        if (physics.*figure.field == unset) remove_property(properties, figure.name);
}

// Itself or through its class.
bool has_own_physics(const Map& map) {
    Classes classes(map.home.project.get());
    return sets_physics(
        {.properties = merged(classes.defaults(map.class_name, "map"), classes.spelled(map.properties, {}))});
}

// Null if changes go to the map.
app::OpenProject* project_to_change(Editor& editor, Document& document) {
    const bool is_own = document.attachments.get<OwnPhysics>().wanted || has_own_physics(document.map());
    return is_own ? nullptr : project_of(editor, document);
}

void draw_whose(Editor& editor, Document& document, app::OpenProject& project) {
    const bool is_shared = project_to_change(editor, document) != nullptr;
    bool& wanted = document.attachments.get<OwnPhysics>().wanted;
    ImGui::AlignTextToFramePadding();
    text(is_shared ? "The project's physics" : "This map's own physics");
    tooltip(is_shared ? "They hold for every map that has none of its own."
                      : "What it does not set comes from the project.");
    const std::string_view other = is_shared ? "Change for this map only" : "Use the project's";
    same_line_if_fits(button_width(other));
    if (button(other)) {
        wanted = is_shared;
        editor.edit(document, "Use the project's physics", [](Map& map) { remove_figures(map.properties); });
    }
    if (!is_shared) return;
    same_line_if_fits(px(220));
    draw_verdict_counts(project);
}

void draw_defaults(Editor& editor, Document& document) {
    app::OpenProject* project = project_to_change(editor, document);
    if (!sets_physics(document.level())) {
        ImGui::AlignTextToFramePadding();
        clipped("Default physics: enter your game's own.", colour::quiet);
    } else if (!project && project_of(editor, document)) {
        ImGui::Dummy({});
    } else if (button("Use default physics", icon::rotate_left)) {
        if (project)
            edit_project(editor, *project, "Use default physics", [](Project& any) { remove_figures(any.properties); });
        else
            editor.edit(document, "Use default physics", [](Map& map) { remove_figures(map.properties); });
    }
}

void draw_panel(Editor& editor, Document& document) {
    document.attachments.get<Arc>().panel_frame = ImGui::GetFrameCount();
    if (app::OpenProject* project = project_of(editor, document)) draw_whose(editor, document, *project);
    const auto defaults = [&] {
        same_line_if_fits(px(230));
        draw_defaults(editor, document);
    };
    const Map level = document.level();
    Result<Physics> physics = read_physics(level);
    if (!physics) {
        wrapped(with_icon(icon::circle_xmark, physics.error().cause), colour::bad);
        return draw_defaults(editor, document);
    }
    if (!platformer_physics_fields(*physics, tile_of(level), defaults)) return;
    if (app::OpenProject* project = project_to_change(editor, document))
        stage_project(editor, *project, "Change the project's physics",
                      [&](Project& any) { write_figures(any.properties, level, *physics); });
    else
        editor.stage(document, "Change physics", [&](Map& map) { write_physics(map, *physics); });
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
    const Result<Physics> physics = read_physics(document.level());
    if (!physics) return;

    const Size tile = tile_of(*view.map);
    const PointF from = feet_in(view, take_off_cell(arc, document, view));
    const auto path_of = [&](JumpStyle style) {
        std::vector<PointF> feet;
        for (const UnitPoint offset : jump_arc(*physics, Units{2} * tile.height, style))
            feet.push_back(from + pixel_of(offset));
        return feet;
    };
    const auto draw_other = [&](JumpStyle style, std::string_view name, Colour tint) {
        const std::vector<PointF> feet = path_of(style);
        const PointF peak = std::ranges::min(feet, {}, &PointF::y);
        draw_path(view, feet, tint);
        view.label(peak,
                   formatted("{}: {} tiles high", name, shown_tiles((from.y - peak.y) / view.map->tile_size.height)),
                   tint, {1, 1});
    };
    if (physics->release_speed != unset) draw_other(JumpStyle::short_hop, "Short hop", colour::info);
    if (physics->air_jumps > 0) draw_other(JumpStyle::with_air_jumps, "With air jumps", colour::good);

    const std::vector<PointF> path = path_of(JumpStyle::full);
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
