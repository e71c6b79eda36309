#include "core/level/mode.hpp"
#include "core/level/setup/layer_kinds.hpp"
#include "core/level/setup/setup.hpp"
#include "editor/ui/tilesets/kind_style.hpp"
#include "editor/ui/tilesets/tilesets.hpp"
#include "editor/ui/widgets.hpp"

#include <algorithm>
#include <set>

namespace gulch::ui {
namespace {

constexpr const char* overlay_action = "view.kinds";

struct KindBrush {
    std::optional<Kind> kind = Kind::solid; // Nothing takes kinds away.
};

// For each document.
struct KindStrokes {
    std::set<Gid> tiles;      // Those that the last stroke passed.
    std::set<LayerKey> asked; // The layers whose kind the designer was offered to move.
};

std::optional<Kind> kind_of(const Tileset& tileset, TileId id) {
    const Tile* tile = tileset.find_tile(id);
    return tile ? declared_kind(tile->properties, {}).value_or(std::nullopt) : std::nullopt;
}

// A tileset that is opened alone may be for any game.
std::vector<Kind> kinds_for(const Document& document) {
    const std::optional<Mode> mode = declared_mode(document.level()).value_or(std::nullopt);
    std::set<Kind> kinds;
    for (const ModeRow& row : mode_table())
        if (row.mode == mode.value_or(row.mode)) kinds.insert_range(tile_kinds(row.mode));
    return {std::from_range, kinds};
}

void draw_brushes(KindBrush& brush, const std::vector<Kind>& kinds) {
    if (brush.kind && !std::ranges::contains(kinds, *brush.kind)) brush.kind = Kind::solid;
    for (const Kind kind : kinds) {
        const KindStyle style = style_of(kind);
        if (icon_button(style.glyph, style.title, brush.kind == kind)) brush.kind = kind;
        const ImVec2 min = ImGui::GetItemRectMin(), max = ImGui::GetItemRectMax();
        ImGui::GetWindowDrawList()->AddRectFilled({min.x + px(3), max.y - px(2)}, {max.x - px(3), max.y},
                                                  packed(style.tint));
        ImGui::SameLine(0, px(2));
        if (ImGui::GetContentRegionAvail().x < ImGui::GetFrameHeight()) ImGui::NewLine();
    }
    if (icon_button(icon::eraser, "No kind", !brush.kind, "Right button")) brush.kind.reset();
}

void tell_of_overriding_layers(Editor& editor, Document& document, KindStrokes& strokes) {
    for (const setup::LayerKind& layer : setup::layers_overriding(document.level(), strokes.tiles)) {
        const std::string fact = formatted("On the layer \"{}\" this changes nothing: the layer's own kind, {}, counts "
                                           "in place of its tiles' kinds.",
                                           layer.name, name_of(layer.kind));
        // A backdrop is often drawn with solid tiles, and must stay decoration. An inherited kind cannot be moved.
        const bool is_own = std::ranges::contains(setup::layers_overriding(document.map(), strokes.tiles), layer.layer,
                                                  &setup::LayerKind::layer);
        if (layer.kind == Kind::none || !is_own || !strokes.asked.insert(layer.layer).second) {
            editor.notify(fact, app::Notice::Kind::warning);
            continue;
        }
        const auto move = [&editor, &strokes, kept = document.shared_from_this(), layer] {
            editor.edit(*kept, "Move kind to tiles", [&](Map& map) { setup::move_kind_to_tiles(map, layer); });
            strokes.asked.erase(layer.layer);
        };
        editor.ask({"The layer has a kind",
                    formatted("{}\n\nMove it to the tiles? Those of the layer's tiles that have no kind become {}, "
                              "wherever they are used.",
                              fact, name_of(layer.kind)),
                    {{"Move it to the tiles", move}, {"Keep it on the layer"}}});
    }
}

void paint_kinds(Editor& editor, Document& document, const SheetView& sheet, std::optional<Kind> kind) {
    KindStrokes& strokes = document.attachments.get<KindStrokes>();
    const bool fills_block = ImGui::GetIO().KeyShift;
    if (sheet.pressed || fills_block) strokes.tiles.clear();
    stage_tileset(editor, document, kind ? formatted("Paint kind: {}", name_of(*kind)) : "Clear kinds",
                  [&](Tileset& tileset) {
                      const auto paint = [&](Point place) {
                          const std::optional<TileId> id = sheet.tile_at(place);
                          if (!id) return;
                          strokes.tiles.insert(picked_tileset(document).gid_of(*id));
                          if (!kind || kind_of(tileset, *id) != kind) setup::set_tile_kind(tileset, *id, kind);
                      };
                      if (!fills_block) {
                          for (const PointF point : sheet.trail())
                              paint(floored(point));
                          return;
                      }
                      tileset = *document.committed_map().tilesets[document.picked.tileset].tileset;
                      const Rect block = sheet.dragged();
                      for (int y = block.y; y < block.bottom(); ++y)
                          for (int x = block.x; x < block.right(); ++x)
                              paint({x, y});
                  });
    if (sheet.released) tell_of_overriding_layers(editor, document, strokes);
}

} // namespace

void add_kinds_page(Workbench& workbench) {
    workbench.add_toggle({.id = overlay_action,
                          .title = "Show kinds",
                          .menu = "View",
                          .order = 130,
                          .shortcuts = {"K"},
                          .icon = icon::cube});
    workbench.overlays.push_back({50, [&workbench](Document& document, const CanvasPainter& view) {
                                      const bool painting =
                                          ImGui::GetFrameCount() - panel_state(document).kinds_shown_in_frame <= 1;
                                      if (painting || workbench.editor.settings.flag(overlay_action))
                                          draw_kinds(document, view);
                                  }});
}

void draw_kinds_page(Workbench& workbench, Document& document) {
    if (!document.mode() && !document.is_tileset()) {
        empty_state("Kinds say what tiles do in a game: solid, hazard, exit. First choose which game this map is for.");
        if (button("Set up game...", icon::gamepad, Emphasis::primary, {ImGui::GetContentRegionAvail().x, 0}))
            workbench.run_later("game.setup");
        return;
    }
    panel_state(document).kinds_shown_in_frame = ImGui::GetFrameCount();
    KindBrush& brush = workbench.editor.attachments.get<KindBrush>();
    draw_brushes(brush, kinds_for(document));
    panel_sheet(workbench.editor, document, [&](const SheetView& sheet) {
        if (sheet.held)
            paint_kinds(workbench.editor, document, sheet,
                        sheet.held == ImGuiMouseButton_Left ? brush.kind : std::nullopt);
        const Tileset& tileset = resolved_tileset(document);
        sheet.for_each_visible([&](TileId id, RectF box) {
            if (const std::optional<Kind> kind = kind_of(tileset, id)) draw_kind(*kind, box);
        });
        if (!sheet.hovered)
            return brush.kind ? formatted("Drag to paint: {}", style_of(*brush.kind).title) : "Drag to clear kinds";
        sheet.outline(unit_rect(floored(*sheet.pointer)), colour::text, 1);
        const std::optional<Kind> kind = kind_of(tileset, *sheet.hovered);
        return formatted("Tile {}: {}", *sheet.hovered, kind ? style_of(*kind).title : "no kind");
    });
}

} // namespace gulch::ui
