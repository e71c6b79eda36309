#include "core/level/assumptions.hpp"
#include "core/level/setup/clues.hpp"
#include "core/level/setup/setup.hpp"
#include "editor/ui/problems/parts.hpp"
#include "editor/ui/tilesets/kind_style.hpp"
#include "editor/ui/tilesets/tile_picture.hpp"
#include "editor/ui/widgets.hpp"

#include <algorithm>
#include <ranges>
#include <span>

namespace gulch::ui {
namespace {

void give_kind(Editor& editor, Document& document, std::span<const Suspect> things, Kind kind) {
    editor.edit(document, formatted("Mark as {}", lowered(style_of(kind).title)), [&](Map& map) {
        for (const Suspect& thing : things) {
            if (const TileRef ref = resolve(map, thing.tile); ref.owner)
                setup::set_tile_kind(map.tilesets[ref.owner - map.tilesets.data()].tileset.edit(), ref.id, kind);
            else if (Object* object = edit_object(map, thing.object))
                setup::set_kind(object->properties, kind);
        }
    });
}

Suspect as_suspect(const TileWithoutKind& tile) {
    return {formatted("{}, in {}", tile.name, count_of(tile.uses, "cell")), tile.first_cell, tile.gid};
}

void draw_row(Workbench& workbench, Document& document, const Suspect& thing, Mode mode) {
    const std::vector<Kind> kinds = tile_kinds(mode);
    const float side = ImGui::GetFrameHeight(), spacing = ImGui::GetStyle().ItemSpacing.x;
    float buttons = side;
    for (const Kind kind : kinds)
        buttons += spacing + button_width(style_of(kind).title, style_of(kind).glyph);
    const bool roomy = ImGui::GetContentRegionAvail().x > buttons + px(220);
    if (!roomy) buttons = side + static_cast<float>(kinds.size()) * (side + spacing);

    ImGui::Dummy({side, side});
    const Object* object = find_object(document.map(), thing.object);
    if (const TileRef ref = resolve(document.map(), object ? object->gid : thing.tile); ref.owner)
        draw_tile_picture(workbench.editor, *ref.owner->tileset, ref.id,
                          box_between(ImGui::GetItemRectMin(), ImGui::GetItemRectMax()));
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    clipped(thing.kind ? formatted("{}: a {}?", thing.name, name_of(*thing.kind)) : thing.name, colour::text,
            std::max(1.0F, ImGui::GetContentRegionAvail().x - buttons - spacing));
    ImGui::SameLine();
    align_right(buttons);
    if (icon_button(icon::location_crosshairs, "Show where it is used")) {
        app::Problems::of(document).shown_tile = thing.cell;
        reveal_cells(workbench, document, unit_rect(thing.cell));
    }
    for (const Kind kind : kinds) {
        const KindStyle style = style_of(kind);
        const bool is_likely = kind == thing.kind;
        ImGui::SameLine();
        if (roomy ? button(style.title, style.glyph, is_likely ? Emphasis::primary : Emphasis::normal)
                  : icon_button(style.glyph, style.title, is_likely))
            give_kind(workbench.editor, document, {&thing, 1}, kind);
    }
}

void draw_shown_tile(Document& document, const CanvasPainter& view) {
    const std::optional<Point> cell = app::Problems::of(document).shown_tile;
    if (!cell) return;
    view.outline_cells(unit_rect(*cell), packed(colour::caution), 2);
    view.label(view.placement.cell_box(*cell).origin(), "No kind", colour::caution);
}

} // namespace

void add_tiles_without_kind(Workbench& workbench) {
    workbench.overlays.push_back({490, draw_shown_tile});
}

void draw_suspects(Workbench& workbench, Document& document, const Finding& finding, Mode mode) {
    if (finding.suspects.empty()) return;
    wrapped(with_icon(icon::circle_question, "These have no kind, and lie near where the player gives up."),
            colour::caution);
    for (const Suspect& suspect : finding.suspects) {
        ImGui::PushID(&suspect);
        draw_row(workbench, document, suspect, mode);
        ImGui::PopID();
    }
}

void draw_tiles_without_kind(Workbench& workbench, Document& document, const Report& report) {
    const std::vector<TileWithoutKind>& tiles = report.assumptions.tiles_without_kind;
    if (tiles.empty()) return;
    if (takes_tiles_for_art(report.assumptions)) {
        const ImGuiID id = ImGui::GetID("art is listed");
        const bool listed = ImGui::GetStateStorage()->GetBool(id);
        const std::string_view label = listed ? "Hide them" : "List them";
        const float room = ImGui::GetContentRegionAvail().x - button_width(label) - ImGui::GetStyle().ItemSpacing.x;
        ImGui::AlignTextToFramePadding();
        clipped(art_sentence(report.assumptions), colour::quiet, std::max(1.0F, room));
        ImGui::SameLine();
        align_right(button_width(label));
        if (button(label)) ImGui::GetStateStorage()->SetBool(id, !listed);
        if (!listed) return;
    }
    ImGui::AlignTextToFramePadding();
    text(with_icon(icon::triangle_exclamation, tiles.size() == 1 ? "This tile has no kind, so it counts as empty."
                                                                 : "These tiles have no kind, so they count as empty."),
         colour::caution);
    if (tiles.size() > 1) {
        constexpr std::string_view label = "All are decoration";
        ImGui::SameLine();
        align_right(button_width(label));
        if (button(label))
            give_kind(workbench.editor, document,
                      tiles | std::views::transform(as_suspect) | std::ranges::to<std::vector>(), Kind::none);
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(tiles.size()));
    while (clipper.Step())
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            ImGui::PushID(&tiles[index]);
            draw_row(workbench, document, as_suspect(tiles[index]), report.mode);
            ImGui::PopID();
        }
}

} // namespace gulch::ui
